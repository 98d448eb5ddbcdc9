"""Players' and guests' progress in learning."""

from typing import Any, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models.actors import Actor


def owner(actor: Actor) -> dict[str, Any]:
    """The fields that say whose progress a row is."""
    return {"user_id": actor.user_id, "guest": actor.guest}


Row = TypeVar("Row", bound="Progress")


class ProgressQuerySet(models.QuerySet[Row]):
    def of(self, actor: Actor) -> Self:
        if actor.user_id:
            return self.filter(user=actor.user_id)
        return self.of_guests().filter(guest=actor.guest) if actor.guest else self.none()

    def of_guests(self) -> Self:
        return self.filter(~Q(guest=""))  # Spelled as in the index, so that SQLite uses it.


class Progress(models.Model):
    """It belongs to a `user` or else to a guest, as a seat does."""

    guest = models.CharField(max_length=32, blank=True)
    touched_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True


class Attempt(Progress):
    """Someone's work on one puzzle."""

    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="puzzle_attempts", db_index=False
    )
    puzzle = models.CharField(max_length=8)
    slipped = models.BooleanField(default=False, help_text="A wrong move came before the solution.")
    solved = models.BooleanField(default=False)
    began_at = models.DateTimeField(default=timezone.now)

    objects = ProgressQuerySet["Attempt"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt"),
            models.UniqueConstraint(
                fields=["guest", "puzzle"], condition=~Q(guest=""), name="one_guest_attempt"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user or 'A guest'} at {self.puzzle}"


class TutorialProgress(Progress):
    user = models.ForeignKey(
        User,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="tutorial_progress",
        db_index=False,
    )
    lessons_done = models.PositiveSmallIntegerField(default=0)

    objects = ProgressQuerySet["TutorialProgress"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user"], name="one_tutorial"),
            models.UniqueConstraint(
                fields=["guest"], condition=~Q(guest=""), name="one_guest_tutorial"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user or 'A guest'} after lesson {self.lessons_done}"
