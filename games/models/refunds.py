"""What the voiding of a game has done to its players' ratings."""

from typing import Self

from django.db import models
from django.db.models import Q

from accounts.models import Sanction, User
from games.models.seats import Seat


class RefundQuerySet(models.QuerySet["Refund"]):
    def standing(self) -> Self:
        return self.filter(undone_at=None)

    def of(self, user: User) -> Self:
        """Of this player and their bots."""
        return self.filter(seat__user__in=User.objects.with_bots(user.pk))

    def listed(self) -> Self:
        """The newest first, each with its game's players."""
        seats = models.Prefetch("seat__game__seats", Seat.objects.select_related("user"))
        return self.select_related("seat__game").prefetch_related(seats).order_by("-pk")


class Refund(models.Model):
    """One seat's change of rating, taken back. For a player who had gained, it is a loss.

    The times are read under the player's lock, so that they sort with the ends of rated games.
    """

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="refunds")
    sanction = models.ForeignKey(Sanction, models.PROTECT, related_name="refunds")
    # Moved here from the seat, which while it is voided looks like that of any unrated game.
    rating_after = models.FloatField()
    deviation_after = models.FloatField()
    made_at = models.DateTimeField()
    undone_at = models.DateTimeField(null=True, blank=True)

    objects = RefundQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat"], condition=Q(undone_at=None), name="one_refund")
        ]

    def __str__(self) -> str:
        return f"Refund for {self.seat}"

    @property
    def points(self) -> float:
        assert self.seat.rating_before is not None
        return self.seat.rating_before - self.rating_after

    @property
    def shown_points(self) -> int:
        """The opposite of the change that the game showed."""
        assert self.seat.rating_before is not None
        return round(self.seat.rating_before) - round(self.rating_after)
