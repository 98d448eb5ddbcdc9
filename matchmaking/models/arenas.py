"""Arenas, who has joined them, and which games are theirs. Points are never stored."""

import string
from datetime import UTC, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Game
from games.models.choices import Pace
from matchmaking.models.waits import Wait

MAX_NAME_LENGTH = 50
MOST_PLAYERS = 500
ID_LENGTH = 12


def new_arena_id() -> str:
    """62 random bits: whoever has the id may join, so it must not be guessable."""
    return get_random_string(ID_LENGTH, string.ascii_lowercase + string.digits)


class ArenaQuerySet(models.QuerySet["Arena"]):
    def visible(self) -> Self:
        return self.filter(hidden=False)

    def unfinished(self) -> Self:
        return self.filter(finished=False).order_by("starts_at", "pk")

    def running(self, now: datetime | None = None) -> Self:
        return self.unfinished().filter(starts_at__lte=now or timezone.now())

    def listed(self) -> Self:
        """Those that anyone may find, running or to come, the soonest first."""
        return self.visible().unfinished().filter(listed=True)

    def of(self, user_id: int | None) -> Self:
        """Those that the player organises or has joined."""
        if user_id is None:
            return self.none()
        joined = Entry.objects.filter(user=user_id, removed=False).values("arena")
        return self.filter(
            pk__in=joined.union(Arena.objects.filter(organiser=user_id).values("pk"))
        )

    def open_to(self, user_id: int | None) -> Self:
        """Without those from which the player has been removed, in whatever week."""
        if user_id is None:
            return self
        kept_out = Entry.objects.kept_out().filter(user=user_id)
        return self.exclude(series__in=kept_out.values("arena__series"))

    def lock(self, arena_id: str) -> "Arena":
        """An arena is locked after any game, and before any player."""
        return self.select_for_update(no_key=True).get(pk=arena_id)


class Arena(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_arena_id, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    organiser = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="arenas", verbose_name=_("organiser")
    )
    pace = models.CharField(max_length=8)
    rated = models.BooleanField(default=False)
    swap_rule = models.BooleanField(default=True)
    listed = models.BooleanField(_("listed"), default=False)

    # The plan. The weeks of a weekly arena share all of it but `week`, which counts from 0.
    series = models.CharField(max_length=12, default=new_arena_id)
    first_planned_at = models.DateTimeField()
    first_planned_week = models.PositiveSmallIntegerField(default=0)  # Later, once it is moved.
    time_zone = models.CharField(max_length=64, default="UTC")
    minutes = models.PositiveSmallIntegerField()
    weekly = models.BooleanField(_("weekly"), default=False)
    week = models.PositiveSmallIntegerField(default=0)

    # What became of the plan. The organiser and outages move these.
    starts_at = models.DateTimeField(_("starts"))
    ends_at = models.DateTimeField(_("ends"))
    # Of the last form that extended it, whose repeat adds nothing.
    extension_key = models.CharField(max_length=24, blank=True)
    # When players could last be paired. Unset until the first time.
    served_at = models.DateTimeField(null=True, blank=True)
    # Not implied by `ends_at`, which an outage may yet postpone.
    finished = models.BooleanField(_("finished"), default=False)
    # It finished without having begun, and keeps the times that it was to have.
    called_off = models.BooleanField(_("called off"), default=False)
    # Rises with every change to its name, times or terms, and from one week to the next.
    version = models.PositiveIntegerField(default=0)

    hidden = models.BooleanField(
        _("Hidden"), default=False, help_text=_("Closes it: it ends, and no one sees it.")
    )
    revoked_names = models.JSONField(_("revoked names"), default=list, blank=True)

    objects = ArenaQuerySet.as_manager()

    class Meta:
        verbose_name = _("arena")
        verbose_name_plural = _("arenas")
        constraints = [models.UniqueConstraint(fields=["series", "week"], name="one_arena_a_week")]
        indexes = [
            models.Index(fields=["starts_at"], condition=Q(finished=False), name="arena_unfinished")
        ]

    def __str__(self) -> str:
        return self.id  # Not the name, which the admin's log would keep.

    def get_absolute_url(self) -> str:
        return reverse("arena", args=[self.id])

    @property
    def status(self) -> str:
        if self.finished:
            return "called_off" if self.called_off else "finished"
        return "running" if self.served_at or self.starts_at <= timezone.now() else "upcoming"

    @property
    def length(self) -> int:
        """In minutes, as it stands. `minutes` is the plan, to which the next week goes back."""
        return max(1, round((self.ends_at - self.starts_at) / timedelta(minutes=1)))

    @property
    def pace_label(self) -> str:
        return str(Pace(self.pace).label)

    def is_full(self) -> bool:
        return self.entries.filter(removed=False).count() >= MOST_PLAYERS

    def save_change(self) -> None:
        """Of a locked arena, so that calendars and open pages follow."""
        self.version += 1
        self.save()

    def local_start(self, week: int) -> datetime:
        """Weeks are added on the local clock, so the hour holds across daylight saving changes."""
        first = self.first_planned_at.astimezone(ZoneInfo(self.time_zone))
        return first + timedelta(weeks=week - self.first_planned_week)

    def planned_start(self, week: int) -> datetime:
        """A local time that the clocks skip becomes the time an hour later."""
        return self.local_start(week).astimezone(UTC)


class EntryQuerySet(models.QuerySet["Entry"]):
    def active(self) -> Self:
        """Those who want games, and may have them."""
        may_play = Q(user__is_barred=False) | Q(arena__rated=False)
        return self.filter(may_play, paused="", removed=False, user__is_active=True)

    def kept_out(self) -> Self:
        """Those that keep their player out of every week of the arena."""
        return self.filter(removed=True, readmitted=False)


class Entry(Wait):
    """A player's part in an arena. It outlives the account, so that no one's place changes."""

    # Long enough for a phone to load the next page, during which it has no socket.
    LAPSES_AFTER = timedelta(seconds=20)

    class Pause(models.TextChoices):
        ASKED = "asked"
        AWAY = "away"
        NO_MOVE = "no_move"

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="arena_entries")
    paused = models.CharField(max_length=8, choices=Pause, blank=True)
    removed = models.BooleanField(default=False)
    # In a later week, so that the standings of this one stay as they ended.
    readmitted = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)
    waiting_since = models.DateTimeField(default=timezone.now)
    # Not paired before this: briefly after a game, and for longer after an abort.
    rests_until = models.DateTimeField(default=timezone.now)
    aborts = models.PositiveSmallIntegerField(default=0)
    # The side with which they began a game that they aborted, until they have played one.
    owed_side = models.CharField(max_length=4, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["arena", "user"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.user} in {self.arena_id}"


class Pairing(models.Model):
    """A game of an arena. `opener` began it as Blue, and is Red after a swap."""

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="pairings")
    game = models.OneToOneField(Game, models.CASCADE, related_name="pairing")
    opener = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    replier = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.game_id} in {self.arena_id}"
