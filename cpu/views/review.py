"""A game's review, and the moves that are tried in place of its mistakes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from cpu.findings import Evaluation, Kind, Mark
from cpu.models import Review
from cpu.reviews import retries, summaries
from cpu.reviews.explanations import Explanation, explain
from cpu.reviews.personal import PersonalReview
from cpu.study import services
from cpu.study.limits import REVIEWS
from cpu.verdicts import Judgement, Verdict
from cpu.views.answers import about_a_position, ask_engine, asker
from games.levels import Level
from games.models import Game
from games.models.actors import Actor
from games.models.loaded_game import LoadedGame
from games.rules import Position, Side
from games.services import fair_play, guard
from games.services.refusals import GameRefusal
from games.views import consent
from infra import parts
from infra.http import showing_refusals
from infra.refusals import RefusalError

# The chart's units: a bar grows from the middle, up for Blue and down for Red.
HALF_HEIGHT = 50
LEAST_BAR = 4


@parts.with_parts
@never_cache
@REVIEWS.on_post
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    (loaded, stored), actor = _find(game_id), Actor.of(request)
    findings = stored and stored.findings
    review = PersonalReview.of(loaded, findings, actor) if findings else None
    with showing_refusals(request):
        try:
            if review:
                _grant(request, review)
        except fair_play.ConsentNeededError as needed:
            return consent.as_page(request, needed, back=loaded.game.get_absolute_url())
        if request.method == "POST":
            services.ask_for_review(game_id, actor, asker(request))
            return redirect("review", game_id)
        context: dict[str, Any] = {
            "game": loaded.game,
            "review": stored,
            "seats": loaded.seats,
            "position": loaded.position,
        }
        if not review:
            return TemplateResponse(request, "cpu/review_pending.html", context)
        return TemplateResponse(request, "cpu/review.html", context | _present(review))
    # A script that was sent to a game would open it with no page, and so without the refusal.
    return parts.page_outdated() if parts.is_fetch(request) else redirect(loaded.game)


@require_POST
@about_a_position
def try_move(request: HttpRequest, position: Position, game_id: str) -> dict[str, Any] | None:
    """Judge the position's last move, which stands in place of a mistake."""
    loaded, stored = _find(game_id)
    if not (stored and stored.findings):
        raise RefusalError(GameRefusal.NOT_AVAILABLE)
    review = PersonalReview.of(loaded, stored.findings, Actor.of(request))
    ply = len(position.moves) - 1
    mark = next((mark for mark in review.marks if mark.ply == ply and mark.is_mistake), None)
    if not mark or position.moves[:ply] != loaded.position.moves[:ply]:
        raise RefusalError(GameRefusal.NOT_AVAILABLE)
    if not (answer := ask_engine(request, position, known_at=loaded.game.ended_at)):
        return None
    tried = Judgement(answer.verdict, answer.chance).before(position.moves[-1])
    accepted, words = retries.assess(review, mark, tried)
    proved = answer.verdict is not Verdict.OPEN
    return {"accepted": accepted, "words": words, "line": answer.line if proved else []}


def _grant(request: HttpRequest, review: PersonalReview) -> None:
    """It has a verdict on every position, so a game that only passed a rated one's counts too."""
    ended_at, agreed = review.game.ended_at, consent.agreed(request)
    guard.refuse_guarded(*guard.stages_of(review.position), known_at=ended_at)
    fair_play.grant_help(Actor.of(request), *review.revealed, agreed=agreed, known_at=ended_at)


def _find(game_id: str) -> tuple[LoadedGame, Review | None]:
    """A review counts only for the game as it was read, since an undo may come in between."""
    loaded = LoadedGame.read(get_object_or_404(Game, pk=game_id).pk)
    return loaded, Review.objects.filter(game=game_id, game__version=loaded.game.version).first()


def _present(review: PersonalReview) -> dict[str, Any]:
    game, first = review.position, summaries.first_shown(review)
    opponent = review.game.opponent
    cards = [_card(review, mark) for side in review.sides for mark in review.marks_of(side)]
    data = {
        "moves": [cell.name for cell in game.moves],
        "evaluations": [summaries.evaluation(review, ply) for ply in range(len(game.moves) + 1)],
        "marks": [card["data"] for card in cards],
        "first": first and first.ply,
        "lessons": [mark.ply for mark in review.lessons],
    }
    return {
        "data": data,
        "headline": summaries.headline(review),
        "notes": summaries.notes(review),
        "sides": [(side, summaries.summary(review, side)) for side in review.sides],
        "cards": cards,
        "is_yours": bool(review.you),
        "rung": opponent.rung if opponent else Level.INTERMEDIATE.rung,
        "play_on": _retry(game, review.you or review.loser or game.turn),
        "bars": [_bar(evaluation) for evaluation in review.findings.evaluations],
    }


def _card(review: PersonalReview, mark: Mark) -> dict[str, Any]:
    mover, explanation = Side.to_move_after(mark.ply), explain(review, mark)
    label, sign = summaries.LABELS[mark.kind]
    side = review.you or mover
    # A move of the opponent's is tried from the position that it left.
    start = review.position.rewound(mark.ply if side is mover else mark.ply + 1)
    allowed, missed = explanation.allowed, explanation.missed
    return {
        "mark": mark,
        "mover": mover,
        "cell": review.position.moves[mark.ply].name,
        "label": label,
        "sign": sign,
        "explanation": explanation,
        "retry": _retry(start, side),
        "data": {
            "ply": mark.ply,
            "note": f"{label} {sign}",
            "better": mark.better if mark.is_mistake else None,
            "lines": {"played": mark.line, "better": mark.better_line},
            # How much of each line shows its point.
            "telling": {"played": allowed and allowed.plies, "better": missed and missed.plies},
            "opens": _opening_view(mark, explanation),
            "task": retries.task(review, mark),
            "answer": retries.answer(mark),
        },
    }


def _opening_view(mark: Mark, explanation: Explanation) -> str:
    """Where the board best shows what was overlooked."""
    if explanation.allowed and mark.line:
        return "played"
    return "better" if explanation.missed and mark.kind is not Kind.THREE else "game"


def _retry(start: Position, side: Side) -> dict[str, str] | None:
    """The fields that begin a practice game."""
    return None if start.outcome else {"preset": start.notation, "colour": side}


def _bar(evaluation: Evaluation) -> dict[str, Any]:
    height = max(LEAST_BAR, round(abs(evaluation.chance - 0.5) * 2 * HALF_HEIGHT))
    leader = "blue" if evaluation.chance >= 0.5 else "red"
    side = "even" if evaluation.verdict is Verdict.DRAW else leader
    top = {"blue": -height, "red": 0, "even": -height // 2}[side]
    return {
        "top": top,
        "height": height,
        "side": side,
        "proved": evaluation.verdict is not Verdict.OPEN,
    }
