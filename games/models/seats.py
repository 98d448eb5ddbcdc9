"""The two sides of each game, and who plays them."""

from collections.abc import Collection
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.actors import Actor, OwnedQuerySet
from games.models.choices import ONLINE_MODES, RESULTS, SIDES, Mode
from games.models.game import VOIDED, Game
from games.rules import Side
from games.rules.clock import ZERO


class SeatQuerySet(OwnedQuerySet["Seat"]):
    def held_by(self, actor: Actor) -> Self:
        """One seat a game: of a two-player game, whose owner holds both, the blue one."""
        return self.of(actor).exclude(mode=Mode.LOCAL, side=Side.RED)

    def played(self) -> Self:
        """All but those of aborted games, which alone end without a result."""
        return self.exclude(ended_at__isnull=False, result="")

    def counted(self) -> Self:
        """Those that statistics count. A two-player game has no winner among accounts.

        Games are not joined, or PostgreSQL would go through them all for an active player.
        """
        assisted = Game.objects.filter(pk=models.OuterRef("game")).values("assisted")
        seats = self.played().alias(assisted=models.Subquery(assisted))
        unhelped = seats.filter(~Q(mode=Mode.CPU) | Q(assisted=False))
        fair = unhelped.exclude(game__in=Game.objects.filter(VOIDED))
        return fair.filter(is_practice=False).exclude(mode=Mode.LOCAL)

    def rated(self) -> Self:
        """Those that have changed a rating, and have not been voided."""
        return self.filter(rating_after__isnull=False)

    def finished(self) -> Self:
        return self.filter(ended_at__isnull=False)

    def history(self) -> Self:
        """The finished ones, newest first, in the order of the index."""
        return self.finished().order_by("-ended_at", "-pk")

    def public(self) -> Self:
        """Those that are listed to anyone, and not only to their player."""
        return self.filter(mode__in=ONLINE_MODES)

    def against(self, user_id: int) -> Self:
        """Of the games in which that player sits too. Both lists of games are read in the index."""
        return self.filter(game__in=Seat.objects.filter(user=user_id).values("game"))

    def unfinished(self) -> Self:
        return self.filter(ended_at=None).select_related("game").order_by("-game__turn_began_at")

    def on_the_clock(self) -> Self:
        """Those of the players who are in a timed game."""
        return self.filter(ended_at=None, user__isnull=False, game__in=Game.objects.on_the_clock())

    def timed_game_ids(self, user_ids: Collection[int]) -> models.QuerySet["Seat", str]:
        """Of the games that keep these players busy."""
        seats = self.filter(user__in=user_ids, ended_at=None, clock__isnull=False)
        return seats.values_list("game", flat=True)

    def awaited(self) -> Self:
        """Those that are to move in an online game, the most urgent first."""
        live = self.filter(ended_at=None, game__deadline__isnull=False)
        return live.filter(side=models.F("game__turn")).order_by("game__deadline")

    def with_opponents(self) -> Self:
        """Games are not joined, or a late page would read all those of the pages before."""
        return self.prefetch_related(
            models.Prefetch("game__seats", Seat.objects.select_related("user"))
        )


class Seat(models.Model):
    """One side of a game, and who plays it.

    It repeats five of its game's fields, so that one index lists, filters and adds up a player's
    games. With 1,000 games of a million, a profile's queries take 6 ms so and 26 ms with a join,
    and finding the player's unfinished games 0.6 ms against 3.8.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    side = models.CharField(_("colour"), max_length=4, choices=SIDES)
    user = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
        verbose_name=_("player"),
    )
    is_cpu = models.BooleanField(_("CPU"), default=False)

    # The game's.
    mode = models.CharField(max_length=16, choices=Mode)
    rung = models.PositiveSmallIntegerField(null=True, blank=True)
    is_practice = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, blank=True)
    result = models.CharField(max_length=4, choices=RESULTS, blank=True)

    # Time left when this side's current or next turn begins.
    clock = models.DurationField(_("time left"), null=True, blank=True)
    # How much of the allowance for lag is spent, and has not yet been refilled.
    lag_spent = models.DurationField(default=ZERO)
    away_since = models.DateTimeField(null=True, blank=True)
    # In a slow game, the end of the player's latest holiday, as far as the deadline allows for it.
    holiday_until = models.DateTimeField(null=True, blank=True)
    # This player aborted the game, missed their first move, or had their account closed.
    aborted = models.BooleanField(default=False)
    wants_rematch = models.BooleanField(default=False)
    # Those that this player has sent, in order, with spaces between them.
    greetings = models.CharField(max_length=128, blank=True, default="")
    # How many stones stood when the last of them was sent.
    greeted_at = models.PositiveSmallIntegerField(null=True, blank=True)
    # For each kind that this player has proposed, how many stones must stand before the next.
    next_proposals = models.JSONField(default=dict, blank=True)
    # In a casual game between people, this player has had the engine's help with it.
    used_engine = models.BooleanField(default=False)
    # Points from the earlier games of this run of rematches.
    earlier_score = models.FloatField(default=0)

    # Set when an online game ends. Only a rated game has the two that come after.
    rating_before = models.FloatField(_("rating before"), null=True, blank=True)
    deviation_before = models.FloatField(null=True, blank=True)
    rating_after = models.FloatField(_("rating after"), null=True, blank=True)
    deviation_after = models.FloatField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_seat_a_side")]
        indexes = [
            models.Index(
                fields=[
                    *["user", "ended_at", "id"],
                    *["side", "mode", "rung", "is_practice", "result", "game"],
                ],
                name="seat_history",
            ),
            models.Index(fields=["game"], condition=Q(wants_rematch=True), name="seat_offering"),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} {self.get_side_display()}"

    @property
    def actor(self) -> Actor:
        return Actor(self.user_id, self.is_cpu)

    @property
    def opponent(self) -> "Seat":
        return next(seat for seat in self.game.seats.all() if seat.side != self.side)

    @property
    def is_on_holiday(self) -> bool:
        return bool(
            self.holiday_until and not self.ended_at and self.holiday_until > timezone.now()
        )

    @property
    def score(self) -> float:
        """Points in this run of rematches, this game included."""
        return self.earlier_score + self.game.score_of(self.side)

    @property
    def rating_change(self) -> int | None:
        """The difference of the two ratings as they are shown, so that the sum adds up."""
        if self.rating_before is None or self.rating_after is None:
            return None
        return round(self.rating_after) - round(self.rating_before)
