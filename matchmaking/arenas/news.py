"""Whom news of an arena concerns, and giving or withdrawing it for all of them at once."""

from collections.abc import Collection

from django.db.models import Q

from accounts.models import Block
from matchmaking import notices
from matchmaking.models import Arena, Entry, Notice


def players(arena: Arena) -> set[int]:
    """Those who have joined, paused or not."""
    entries = arena.entries.filter(removed=False, user__is_active=True)
    return set(entries.values_list("user", flat=True))


def followers(arena: Arena) -> set[int]:
    """Its players, and those of the last week that was held, who may come without having joined."""
    held = Arena.objects.filter(series=arena.series, week__lt=arena.week, called_off=False)
    if not (last := held.order_by("week").last()):
        return players(arena)
    kept_out = Entry.objects.kept_out().filter(arena__series=arena.series)
    regulars = players(last) - set(kept_out.values_list("user", flat=True))
    if arena.organiser_id:
        regulars -= Block.objects.kept_from(arena.organiser_id)
    return players(arena) | regulars


def tell(arena: Arena, kind: notices.Kind, readers: Collection[int]) -> None:
    notices.tell(*readers, kind=kind, arena=arena.pk)


def withdraw(arena: Arena, *kinds: notices.Kind) -> set[int]:
    """Returns those who had such a notice, to whom the caller announces the change."""
    outdated = Q(arena=arena, kind__in=kinds)
    readers = set(Notice.objects.filter(outdated).values_list("user", flat=True))
    notices.withdraw(outdated, *readers)
    return readers


def stop_calling(arena: Arena, user_id: int) -> None:
    """The player has come, or is not going to."""
    calls = [notices.Kind.ARENA_STARTING, notices.Kind.ARENA_STARTED, notices.Kind.ARENA_READMITTED]
    notices.withdraw(Q(arena=arena, kind__in=calls), user_id)
    notices.announce(user_id)
