"""Work asked of the engine beside play, with its answers; and players' progress in puzzles."""

import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from cpu.findings import Answer, Findings
from games.models import Game
from games.rules import Position


class Review(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    asked_at = models.DateTimeField(default=timezone.now)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    progressed_at = models.DateTimeField(null=True, blank=True)
    result = models.JSONField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["asked_at"], condition=Q(result__isnull=True), name="review_awaited"
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.game_id}"

    @property
    def findings(self) -> Findings | None:
        return msgspec.convert(self.result, Findings | None)


class Question(models.Model):
    """About one position. Its answer serves whoever asks next, until it is cleared away."""

    board = models.CharField(max_length=61, help_text="B, R or . for each cell in reading order.")
    moves = models.TextField(blank=True)
    every_cell = models.BooleanField()
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    result = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "every_cell"], name="one_question")]
        indexes = [
            models.Index(fields=["id"], condition=Q(result__isnull=True), name="question_awaited")
        ]

    def __str__(self) -> str:
        return self.moves

    @property
    def position(self) -> Position:
        return Position.after(self.moves.split())

    @property
    def answer(self) -> Answer | None:
        return msgspec.convert(self.result, Answer | None)


class Attempt(models.Model):
    """A player's work on one puzzle."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_attempts", db_index=False)
    puzzle = models.CharField(max_length=8)
    slipped = models.BooleanField(default=False, help_text="A wrong move came before the solution.")
    solved = models.BooleanField(default=False)
    began_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt")]

    def __str__(self) -> str:
        return f"{self.user} at {self.puzzle}"
