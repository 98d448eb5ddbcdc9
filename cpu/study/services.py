"""Asking for reviews and analyses, and storing what the workers find."""

from collections.abc import Collection
from datetime import timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from cpu.findings import Answer, Findings
from cpu.models import Question, Review
from cpu.study import turns
from games.models.actors import Actor
from games.models.loaded_game import LoadedGame
from games.rules import Position
from games.services import fair_play
from games.services.refusals import GameRefusal
from infra.refusals import RefusalError

ANSWERS_KEPT_FOR = timedelta(days=1)


@transaction.atomic
def ask_for_review(game_id: str, actor: Actor, asker: str) -> None:
    """The game is locked, so that an undo either comes first or discards this review."""
    loaded = LoadedGame.lock(game_id)
    if not loaded.is_over:
        raise RefusalError(GameRefusal.NOT_AVAILABLE)
    fair_play.refuse_help(actor, loaded.position)
    review, _ = Review.objects.get_or_create(game=loaded.game)
    if review.result is None:
        turns.wait_for(review, asker)


def note_progress(review_id: int, progress: float) -> None:
    Review.objects.filter(pk=review_id).update(progress=progress, progressed_at=timezone.now())


def store_findings(review_id: int, findings: Findings) -> None:
    """Does nothing if the review has been discarded meanwhile."""
    Review.objects.filter(pk=review_id).update(progress=1, result=msgspec.to_builtins(findings))


def ask(
    actor: Actor, position: Position, asker: str, *, every_cell: bool, agreed: Collection[str] = ()
) -> Answer | None:
    """The engine's answer, or None while a worker looks for it. Ask again until it comes."""
    fair_play.grant_help(actor, position, agreed=agreed)
    question, _ = Question.objects.get_or_create(
        board=position.stones,
        every_cell=every_cell,
        defaults={"moves": " ".join(map(str, position.moves))},
    )
    if question.result is None:
        turns.wait_for(question, asker)
    return question.answer


def store_answer(question_id: int, answer: Answer) -> None:
    Question.objects.filter(pk=question_id).update(result=msgspec.to_builtins(answer))


def forget_old_answers() -> None:
    Question.objects.filter(asked_at__lt=timezone.now() - ANSWERS_KEPT_FOR).delete()
