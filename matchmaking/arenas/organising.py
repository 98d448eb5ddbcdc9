"""What an arena's organiser does with it, and what an operator does."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from games.models import site_clock
from infra import parts
from infra.refusals import RefusalError
from matchmaking import notices
from matchmaking.arenas import lifecycle, news
from matchmaking.arenas.refusals import ArenaRefusal
from matchmaking.models import Arena, Entry
from matchmaking.models.arenas import ID_LENGTH, ArenaQuerySet, new_arena_id

OPEN_AT_ONCE = 5  # For one organiser.
LONGEST = timedelta(hours=6)  # With extensions.
# Players are told when one of these changes.
_TOLD_OF = ["name", "starts_at", "ends_at", "pace", "rated", "swap_rule"]


@transaction.atomic
def create(
    organiser: User, key: str = "", *, starts_at: datetime, minutes: int, **terms: Any
) -> Arena:
    """The same key is one arena, however often it comes."""
    User.objects.lock(organiser.pk)
    arena_id = key[-ID_LENGTH:] or new_arena_id()
    if made := organiser.arenas.filter(pk=arena_id).first():
        return made
    if organiser.arenas.filter(finished=False).count() >= OPEN_AT_ONCE:
        raise RefusalError(ArenaRefusal.TOO_MANY)
    return Arena.objects.create(
        id=arena_id,
        organiser=organiser,
        first_planned_at=starts_at,
        minutes=minutes,
        starts_at=starts_at,
        ends_at=starts_at + timedelta(minutes=minutes),
        **terms,
    )


def require_changeable(arena: Arena, organiser: User) -> None:
    _require_own(arena, organiser)
    if arena.status != "upcoming":
        raise RefusalError(ArenaRefusal.BEGUN)


def change(
    arena_id: str, organiser: User, *, starts_at: datetime, minutes: int, weekly: bool, **terms: Any
) -> None:
    """Before the start. What is changed holds for later weeks too."""
    with _changing(arena_id, organiser) as arena:
        require_changeable(arena, organiser)
        before = [getattr(arena, name) for name in _TOLD_OF]
        if minutes != arena.length:
            arena.minutes = minutes
        if starts_at != arena.starts_at:
            _move_start(arena, starts_at)
        arena.ends_at = starts_at + timedelta(minutes=minutes)
        for name, value in terms.items():
            setattr(arena, name, value)
        if before != [getattr(arena, name) for name in _TOLD_OF]:
            news.tell(arena, notices.Kind.ARENA_CHANGED, news.followers(arena) - {organiser.pk})
        if weekly:
            arena.weekly = True
            notices.announce(*news.withdraw(arena, notices.Kind.ARENA_STOPS_REPEATING))
        else:
            lifecycle.stop_repeating(arena, by=organiser.pk)


def start_now(arena_id: str, organiser: User) -> None:
    """It keeps its length. The scheduler begins it, and tells its players."""
    with _changing(arena_id, organiser) as arena:
        early = max(arena.starts_at - site_clock.now(), timedelta(0))
        arena.starts_at -= early
        arena.ends_at -= early


def extend(arena_id: str, organiser: User, minutes: int, key: str = "") -> None:
    with _changing(arena_id, organiser) as arena:
        if key and key == arena.extension_key:
            return
        arena.extension_key = key
        arena.ends_at += timedelta(minutes=minutes)
        if arena.ends_at - arena.starts_at > LONGEST:
            raise RefusalError(ArenaRefusal.TOO_LONG)
        news.tell(arena, notices.Kind.ARENA_EXTENDED, news.players(arena) - {organiser.pk})


@transaction.atomic
def end_now(arena_id: str, organiser: User) -> None:
    """Before the start, this calls it off. A weekly arena goes on next week."""
    arena = Arena.objects.lock(arena_id)
    if arena.finished and arena.organiser_id == organiser.pk:
        return
    _require_own(arena, organiser)
    (lifecycle.call_off if arena.status == "upcoming" else lifecycle.finish)(arena, by=organiser.pk)


def stop_repeating(arena_id: str, organiser: User) -> None:
    with _changing(arena_id, organiser) as arena:
        lifecycle.stop_repeating(arena, by=organiser.pk)


@transaction.atomic
def remove(arena_id: str, organiser: User, entry_id: int) -> None:
    """They leave the standings and cannot return in any week. Opponents keep what they won."""
    arena = _lock_own(arena_id, organiser)
    if not (entry := arena.entries.filter(pk=entry_id, removed=False).first()):
        return
    if entry.user_id:
        User.objects.lock(entry.user_id)
        notices.withdraw(Q(arena__series=arena.series), entry.user_id)
        news.tell(arena, notices.Kind.ARENA_REMOVED, [entry.user_id])
    arena.entries.filter(pk=entry_id).update(removed=True)
    parts.outdate(standings=arena, removals=arena, entries=entry.user_id)


@transaction.atomic
def readmit(arena_id: str, organiser: User, entry_id: int) -> None:
    """In the week of the removal they get their place back, and during play they come back paused.

    After that week they may join again, and its standings stay as they ended.
    """
    arena = _lock_own(arena_id, organiser)
    kept_out = Entry.objects.kept_out().filter(pk=entry_id, arena__series=arena.series)
    if not (entry := kept_out.first()) or not entry.user_id:
        return
    User.objects.lock(entry.user_id)
    if entry.arena_id != arena.pk:
        kept_out.update(readmitted=True)
    elif arena.is_full():
        raise RefusalError(ArenaRefusal.FULL)
    else:
        kept_out.update(
            removed=False, paused=Entry.Pause.ASKED if arena.status == "running" else ""
        )
    notices.withdraw(Q(kind=notices.Kind.ARENA_REMOVED, arena=entry.arena_id), entry.user_id)
    news.tell(arena, notices.Kind.ARENA_READMITTED, [entry.user_id])
    parts.outdate(standings=arena, removals=arena, entries=entry.user_id)


@transaction.atomic
def rename(arena_id: str, name: str) -> None:
    """For operators. Every week of it is renamed, and its organiser cannot use the name again."""
    arena = Arena.objects.lock(arena_id)
    if name == arena.name:
        return
    weeks = Arena.objects.filter(series=arena.series)
    revoked = [*weeks.latest("week").revoked_names, arena.name]
    weeks.update(name=name, revoked_names=revoked, version=F("version") + 1)
    parts.outdate(arena=list(weeks))
    if arena.organiser_id:
        news.tell(arena, notices.Kind.ARENA_RENAMED, [arena.organiser_id])


@transaction.atomic
def close(arena_id: str) -> None:
    """For operators. Every week of it is ended and hidden."""
    weeks = _weeks_of(arena_id)
    for arena in _locked_in_turn(weeks):
        arena.weekly = False
        if arena.status == "upcoming":
            lifecycle.call_off(arena, by=arena.organiser_id)
        else:
            lifecycle.finish(arena)
    weeks.update(hidden=True)


def reopen(arena_id: str) -> None:
    """For operators. Its weeks can be seen again, and stay ended."""
    _weeks_of(arena_id).update(hidden=False)


@transaction.atomic
def give_up_all(organiser_id: int) -> None:
    """When an organiser is deactivated or deleted. Those who are playing may finish the evening."""
    own, now = Arena.objects.filter(organiser=organiser_id), site_clock.now()
    for arena in _locked_in_turn(own.filter(Q(weekly=True) | Q(starts_at__gt=now))):
        if arena.starts_at > now:
            arena.weekly = False
            lifecycle.call_off(arena, by=organiser_id)
        else:
            lifecycle.stop_repeating(arena, by=organiser_id)
            arena.save_change()
    own.unfinished().update(listed=False)


def _require_own(arena: Arena, organiser: User) -> None:
    if arena.organiser_id != organiser.pk:
        raise RefusalError(ArenaRefusal.NOT_ORGANISER)
    if arena.finished:
        raise RefusalError(ArenaRefusal.FINISHED)


def _lock_own(arena_id: str, organiser: User) -> Arena:
    _require_own(arena := Arena.objects.lock(arena_id), organiser)
    return arena


@contextmanager
def _changing(arena_id: str, organiser: User) -> Iterator[Arena]:
    with transaction.atomic():
        yield (arena := _lock_own(arena_id, organiser))
        arena.save_change()


def _move_start(arena: Arena, starts_at: datetime) -> None:
    """The plan moves with it, and the reminder is given anew."""
    arena.starts_at = arena.first_planned_at = starts_at
    arena.first_planned_week = arena.week
    arena.entries.update(reminded=False)
    notices.announce(*news.withdraw(arena, notices.Kind.ARENA_STARTING))


def _weeks_of(arena_id: str) -> ArenaQuerySet:
    return Arena.objects.filter(series=Arena.objects.get(pk=arena_id).series)


def _locked_in_turn(arenas: ArenaQuerySet) -> Iterator[Arena]:
    """The unfinished ones, each of which the caller must change so that it is found no more.

    It asks again after each: while it waited for the lock, the scheduler may have planned a week.
    """
    while found := arenas.unfinished().first():
        if not (arena := Arena.objects.lock(found.pk)).finished:
            yield arena
