"""The opening explorer, which the analysis board fetches for each position."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from cpu.study.explorer import verdicts
from cpu.study.limits import EXPLORATIONS
from cpu.views.forms import ExplorerForm
from cpu.views.imported import Details
from games.archive import keys
from games.archive.explorer import ListedGame, explore
from games.models.actors import Actor
from games.rendering.tags import seat_name
from games.rules import Ending, Position, Result
from infra.refusals import RefusalError


def panel(request: HttpRequest) -> HttpResponse:
    try:
        EXPLORATIONS.spend(request)
    except RefusalError as refusal:
        return _render(request, {"errors": [refusal.reason.label]}, HTTPStatus.TOO_MANY_REQUESTS)
    form = ExplorerForm(request.GET)
    if not form.is_valid():
        errors = [error for of_a_field in form.errors.values() for error in of_a_field]
        return _render(request, {"errors": errors})
    position, player, side = (form.cleaned_data[name] for name in ("moves", "player", "side"))
    found = explore(position, player, side, reader_id=request.user.pk)
    proved = verdicts(Actor.of(request), position, (move.cell for move in found.moves))
    chosen = {"player": player.name, "side": side} if player else {}
    games = [(each, _address(each, position, chosen)) for each in found.games]
    best = [(each, address) for each, address in games if each.best]
    latest = [(each, address) for each, address in games if not each.best]
    context = {
        "found": found,
        "depth": keys.DEPTH,
        "moves": [(move, proved.get(move.cell, "")) for move in found.moves],
        "lists": {_("Best games"): best, _("Latest games"): latest},
    }
    if player and position.moves:
        query = {"opening": position.notation, "side": side}
        context["history"] = reverse("profile", args=[player.name], query=query, fragment="history")
    return _render(request, context)


def _render(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return render(request, "cpu/explorer/panel.html", context, status=status)


def _address(listed: ListedGame, position: Position, chosen: dict[str, str]) -> str:
    """Of the game on the analysis board, at this position."""
    ending = Ending(listed.game.ending)
    details = Details(
        seat_name(listed.blue),
        seat_name(listed.red),
        Result(listed.game.result),
        None if ending.on_board else ending,
    )
    place = {"moves": "".join(listed.moves), "at": str(len(position.moves))}
    return reverse("analysis", query=place | details.query | chosen)
