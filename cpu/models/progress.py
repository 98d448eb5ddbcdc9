"""Players' and guests' progress in learning."""

from dataclasses import astuple
from typing import Any, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.glicko import Rating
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
    unrated = models.BooleanField(default=False, help_text="The first try could not be judged.")
    rating_change = models.SmallIntegerField(null=True, blank=True)
    reached = models.JSONField(
        default=list, blank=True, help_text="The lines that the solver has played to, unfinished."
    )
    began_at = models.DateTimeField(default=timezone.now)
    shown_at = models.DateTimeField(null=True, blank=True, help_text="When a move was last shown.")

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

    @property
    def is_first_try(self) -> bool:
        return not (self.slipped or self.solved or self.unrated)

    @property
    def score(self) -> int | None:
        """Of the first try, once that is over and if it is rated."""
        return None if self.is_first_try or self.unrated else int(not self.slipped)


class Rated(models.Model):
    """A Glicko-2 rating on the scale that puzzles and their solvers share."""

    value = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    attempts = models.PositiveIntegerField(default=0, help_text="How many it rests on.")

    class Meta:
        abstract = True

    @property
    def glicko(self) -> Rating:
        return Rating(self.value, self.deviation, self.volatility)

    def move_to(self, rating: Rating) -> None:
        """After one more attempt."""
        self.value, self.deviation, self.volatility = astuple(rating)
        self.attempts += 1


class Difficulty(Rated):
    """A puzzle's rating, once attempts have moved it from its grade's."""

    puzzle = models.CharField(max_length=8, primary_key=True)

    class Meta:
        verbose_name_plural = "difficulties"

    def __str__(self) -> str:
        return f"{self.puzzle} at {self.value:.0f}"


class PuzzleRating(Progress, Rated):
    """A solver's rating. Whoever changes their progress in puzzles locks this row first."""

    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="puzzle_ratings", db_index=False
    )

    objects = ProgressQuerySet["PuzzleRating"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user"], name="one_puzzle_rating"),
            models.UniqueConstraint(
                fields=["guest"], condition=~Q(guest=""), name="one_guest_puzzle_rating"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user or 'A guest'} at {self.value:.0f}"


class DailyResult(Progress):
    """Someone's work on one date's puzzle, whatever they made of that puzzle at other times."""

    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="daily_results", db_index=False
    )
    day = models.DateField()
    misses = models.JSONField(default=list, blank=True, help_text="The lines that were refused.")
    shown = models.BooleanField(default=False, help_text="A move was shown before it was solved.")
    solved = models.BooleanField(default=False)

    objects = ProgressQuerySet["DailyResult"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "day"], name="one_daily_result"),
            models.UniqueConstraint(
                fields=["guest", "day"], condition=~Q(guest=""), name="one_guest_daily_result"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user or 'A guest'} on {self.day}"

    @property
    def is_over(self) -> bool:
        return self.solved or self.shown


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
