"""A game's review."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from cpu.findings import Findings, Standing
from cpu.models import Review
from cpu.study import services
from cpu.study.explanations import describe, early_end, explain
from cpu.study.limits import REVIEWS
from cpu.study.lines import frames
from cpu.verdicts import Verdict
from cpu.views.answers import asker
from games.levels import Level
from games.models import Game
from games.models.actors import Actor
from games.models.loaded_game import LoadedGame
from games.rendering.snapshots import board_state
from games.rules import Position
from games.services import fair_play
from games.views import consent
from infra.http import showing_refusals

# The chart's units: a bar grows from the middle, up for Blue and down for Red.
HALF_HEIGHT = 50
LEAST_BAR = 4


@never_cache
@REVIEWS.on_post
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game, actor = get_object_or_404(Game, pk=game_id), Actor.of(request)
    with showing_refusals(request):
        if request.method == "POST":
            services.ask_for_review(game.pk, actor, asker(request))
            if agreed := consent.agreed(request):
                with suppress(fair_play.ConsentNeededError):  # The page asks about the others.
                    fair_play.grant_help(actor, LoadedGame.read(game.pk).position, agreed=agreed)
            return redirect("review", game.pk)
        loaded = LoadedGame.read(game.pk)
        stored = Review.objects.filter(game=game, game__version=loaded.game.version).first()
        context: dict[str, Any] = {
            "game": loaded.game,
            "review": stored,
            "position": loaded.position,
        }
        if not (stored and stored.findings):
            return render(request, "cpu/review_pending.html", context)
        try:
            fair_play.grant_help(actor, loaded.position)
        except fair_play.ConsentNeededError as needed:
            return consent.as_page(request, needed, back=game.get_absolute_url())
        context |= _present(stored.findings, loaded.position)
        context["early_end"] = early_end(game.result, game.ending, stored.findings.standings[-1])
        return render(
            request, "cpu/review.html", context | {"level": game.level or Level.INTERMEDIATE}
        )
    return redirect(game)


def _present(findings: Findings, game: Position) -> dict[str, Any]:
    boards = [board_state(Position()), *frames(Position(), map(str, game.moves))]
    played = [
        board | {"caption": describe(standing)}
        for board, standing in zip(boards, findings.standings, strict=True)
    ]
    data: dict[str, Any] = {"game": played, "turn": None}
    context: dict[str, Any] = {"data": data, "bars": [_bar(s) for s in findings.standings]}
    if point := findings.turning_point:
        before = game.rewound(point.ply)
        line = frames(game.rewound(point.ply + 1), point.line)
        data["turn"] = {"ply": point.ply, "better": point.better, "line": line}
        context |= {"point": point, "explanation": explain(point, game), "before": before}
    return context


def _bar(standing: Standing) -> dict[str, Any]:
    height = max(LEAST_BAR, round(abs(standing.chance - 0.5) * 2 * HALF_HEIGHT))
    side = (
        "even" if standing.verdict is Verdict.DRAW else "blue" if standing.chance >= 0.5 else "red"
    )
    top = {"blue": -height, "red": 0, "even": -height // 2}[side]
    return {
        "top": top,
        "height": height,
        "side": side,
        "proved": standing.verdict is not Verdict.OPEN,
    }
