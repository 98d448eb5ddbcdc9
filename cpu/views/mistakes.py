"""A player's recurring mistakes, and the games behind each count."""

from collections.abc import Collection

from django.contrib.auth.decorators import login_required
from django.db.models import Min
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django_stubs_ext import StrOrPromise

from accounts.views.requests import SignedInRequest
from cpu.models import Mistake
from cpu.reviews import backlog, trends
from games.models.actors import Actor
from games.views.standings import GAMES_A_PAGE
from infra import parts
from infra.database import planned_afresh
from infra.http import page_of_keys

WAITING = "waiting"
PUZZLE_TITLES = {"due": _("To solve now"), "resting": _("Coming back"), "learnt": _("Learnt")}
HALVES = {"earlier": _("Earlier games"), "later": _("Later games")}


@parts.with_parts
@login_required
@never_cache
def page(request: SignedInRequest) -> HttpResponse:
    backlog.add_games_of(request.user.pk)
    mistakes = Mistake.objects.of(Actor(request.user.pk))
    counts = {name: getattr(mistakes, name)().count() for name in PUZZLE_TITLES}
    context = {
        "summary": trends.Summary(request.user.pk),
        "most_games": backlog.GAMES_OF_A_PLAYER,
        "fewest_games": trends.FEWEST_GAMES,
        "puzzles": [(name, PUZZLE_TITLES[name], n) for name, n in counts.items() if n],
        "first_due": mistakes.due().first(),
        "next_due_at": mistakes.resting().aggregate(at=Min("due_at"))["at"],
    }
    return TemplateResponse(request, "cpu/mistakes/page.html", context)


@login_required
@never_cache
@planned_afresh()
def games(request: SignedInRequest, group: str) -> HttpResponse:
    seats, half = request.user.seats.history(), ""
    title: StrOrPromise
    ids: Collection[int]
    if group in PUZZLE_TITLES:
        mistakes = getattr(Mistake.objects.of(Actor(request.user.pk)), group)()
        title, ids = PUZZLE_TITLES[group], set(mistakes.values_list("review__seat", flat=True))
    elif group == WAITING:
        title, ids = _("Waiting for a review"), trends.Summary(request.user.pk).waiting
    elif group in trends.TITLES:
        half = request.GET.get("half", "")
        found = trends.Summary(request.user.pk).group(group)
        title, ids = trends.TITLES[group], found.halves.get(half, found.seats)
    else:
        raise Http404
    in_order = [pk for pk in seats.values_list("pk", flat=True) if pk in ids]
    shown = page_of_keys(request, in_order, seats, GAMES_A_PAGE)
    context = {"title": title, "half": HALVES.get(half), "page": shown}
    return render(request, "cpu/mistakes/games.html", context)
