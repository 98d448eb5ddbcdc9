"""What comparing people's rated games with the engine has found. See `cpu.evidence`."""

import msgspec
from django.db import models

from accounts.models import User
from cpu.findings import Problem
from games.models import Seat


class Comparison(models.Model):
    """One player's moves in one game, beside the engine's."""

    user = models.ForeignKey(User, models.CASCADE, related_name="comparisons")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="comparison")
    result = models.JSONField()
    is_gift = models.BooleanField(help_text="They lost it without a fight.")

    def __str__(self) -> str:
        return f"Comparison of {self.seat}"

    @property
    def problems(self) -> list[Problem]:
        return msgspec.convert(self.result, list[Problem])


class Weighing(models.Model):
    """A player's own two fields, as they were when the evidence was last weighed."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    last_rated_at = models.DateTimeField(null=True, blank=True)
    rated_games = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Weighing of player {self.user_id}"
