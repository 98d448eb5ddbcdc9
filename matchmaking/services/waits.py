"""Keeping track of whether those who wait for a game are still there."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from matchmaking import presence
from matchmaking.models import Entry, Seek, Visit

W = TypeVar("W", Seek, Visit, Entry)


def keep_present(
    waits: Sequence[W], end: Callable[[QuerySet[W]], object] = QuerySet.delete
) -> list[W]:
    """Those whose players are on the site. `end` is given the row of each who is long absent."""
    now, present = timezone.now(), presence.online([wait.user_id or 0 for wait in waits])
    for wait in waits:
        # Unless the player has asked anew since the row was read.
        row = type(wait).objects.filter(pk=wait.pk, away_since=wait.away_since)
        if (wait.user_id in present) == bool(wait.away_since):
            row.update(away_since=None if wait.away_since else now)
        elif wait.away_since and now - wait.away_since > wait.LAPSES_AFTER:
            end(row)
    return [wait for wait in waits if wait.user_id in present]
