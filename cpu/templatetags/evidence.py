"""The template tag that shows the operator a player's compared games, beside a report."""

from typing import Any, NamedTuple

from django import template
from django.utils.translation import gettext_lazy as _

from accounts.models import Reason, Report
from cpu.evidence import timing
from cpu.evidence.cases import LATEST_GAMES, Case, ComparedGame
from cpu.evidence.timing import Difficulty
from cpu.findings import Goal, Problem
from games.rules import Cell, Position

RECENT_GAMES = 10  # Tallied by themselves too, since a player may have begun only lately.
GOALS = {
    Goal.CHAIN: _("A long win by threats"),
    Goal.WIN: _("A win with a quiet move"),
    Goal.PROOF: _("A win from the published proof, which can be learnt by heart"),
    Goal.DEFENCE: _("One of the few defences"),
}
DIFFICULTIES = {
    Difficulty.FORCED: _("Forced"),
    Difficulty.ORDINARY: _("Ordinary"),
    Difficulty.HARD: _("Hard"),
}

register = template.Library()


class Turn(NamedTuple):
    after: Position
    cell: Cell
    difficulty: object
    seconds: float | None
    problem: Problem | None
    goal: object


@register.inclusion_tag("admin/moderation/evidence.html")
def evidence(report: Report) -> dict[str, Any]:
    case = Case.beside(report)
    if report.reason == Reason.LOSING:
        gifts = [game for game in case.games if game.seat.comparison.is_gift]
        return {"pairs": case.pairs, "are_gifts": True, "games": _listed(gifts)}
    spans = [RECENT_GAMES, LATEST_GAMES] if len(case.counted) > RECENT_GAMES else [RECENT_GAMES]
    usual = {name: case.usual_seconds(each) for each, name in DIFFICULTIES.items()}
    return {
        "tallies": [case.tally(span) for span in spans] if case.counted else [],
        "usual_seconds": {name: seconds for name, seconds in usual.items() if seconds is not None},
        "is_flat": timing.is_flat(case.thoughts),
        "games": _listed(case.games),
    }


def _listed(games: list[ComparedGame]) -> list[dict[str, Any]]:
    return [
        {
            "seat": game.seat,
            "position": game.position,
            "problems": len(game.problems),
            "found": sum(problem.found for problem in game.problems),
            "turns": [_turn(game, ply) for ply in game.difficulties],
        }
        for game in reversed(games)
    ]


def _turn(game: ComparedGame, ply: int) -> Turn:
    problem = next((each for each in game.problems if each.ply == ply), None)
    return Turn(
        game.position.rewound(ply + 1),
        game.position.moves[ply],
        DIFFICULTIES[game.difficulties[ply]],
        game.seconds.get(ply),
        problem,
        problem and GOALS[problem.goal],
    )
