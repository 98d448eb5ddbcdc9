"""Progress as a whole: the tutorial's, and what becomes of a guest's."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from cpu.models.progress import Attempt, DailyResult, PuzzleRating, TutorialProgress, owner
from cpu.puzzles import attempts, daily
from games.models.actors import Actor
from games.services.guests import KEPT_FOR


@transaction.atomic
def note_lessons(actor: Actor, done: int) -> None:
    """Repeating an earlier lesson takes nothing away."""
    kept, _ = TutorialProgress.objects.select_for_update().get_or_create(**owner(actor))
    kept.lessons_done = max(kept.lessons_done, done)
    kept.save()


def lessons_done(actor: Actor) -> int:
    kept = TutorialProgress.objects.of(actor).first()
    return kept.lessons_done if kept else 0


@transaction.atomic
def adopt(guest: Actor, member: Actor) -> None:
    """Merge a guest's progress into an account's."""
    if done := lessons_done(guest):
        note_lessons(member, done)
    TutorialProgress.objects.of(guest).delete()
    if Attempt.objects.of(guest).exists():
        attempts.adopt(guest, member)
        daily.adopt(guest, member)


@transaction.atomic
def delete_unclaimed() -> None:
    """Delete the progress of guests who have made none for KEPT_FOR."""
    recent = Q(touched_at__gte=timezone.now() - KEPT_FOR)
    solving = Q(guest__in=Attempt.objects.of_guests().filter(recent).values("guest"))
    learning = Q(guest__in=TutorialProgress.objects.of_guests().filter(recent).values("guest"))
    for model in (Attempt, TutorialProgress, PuzzleRating, DailyResult):
        model.objects.of_guests().exclude(solving | learning).delete()
