"""Running arenas by the clock: reminding, pairing, ending, and giving outages back."""

from datetime import datetime, timedelta

from django.db import transaction

from games.models import site_clock
from games.services import announcements, outages
from matchmaking import notices
from matchmaking.arenas import lifecycle, matches, news
from matchmaking.models import Arena

REMIND_BEFORE = timedelta(minutes=5)
# With no run for this long, Redis or the scheduler was away, and no one could be paired.
STALLED_AFTER = timedelta(seconds=10)
# After an outage this long that has outlasted their arena, its players have gone home.
PATIENCE = timedelta(minutes=30)
# With no more left, an arena ends on time, and does not keep its players waiting for a restart.
NEARLY_OVER = timedelta(minutes=2)


def run() -> None:
    now = site_clock.now()
    _remind(now)
    running = list(Arena.objects.running(now).values_list("pk", flat=True))
    matches.pair_waiting(*filter(None, map(_advance, running)))


def give_back_outage(since: datetime, now: datetime) -> None:
    for arena in Arena.objects.running(now).select_for_update(no_key=True):
        _give_back(arena, min(since, arena.served_at or arena.starts_at), now)


def _remind(now: datetime) -> None:
    soon = Arena.objects.unfinished().filter(starts_at__gt=now, starts_at__lte=now + REMIND_BEFORE)
    for arena in soon:
        # Halfway, for someone who has only just joined.
        joined_by = now - (arena.starts_at - now)
        due = arena.entries.active().filter(reminded=False, waiting_since__lte=joined_by)
        if not due.exists():
            continue
        with transaction.atomic():
            locked = Arena.objects.lock(arena.pk)
            if locked.version == arena.version:  # Or it may have been moved, or called off.
                user_ids = list(due.values_list("user", flat=True))
                due.update(reminded=True)
                news.tell(arena, notices.Kind.ARENA_STARTING, user_ids)


@transaction.atomic
def _advance(arena_id: str) -> Arena | None:
    """The arena, if its players are to be paired now."""
    arena = Arena.objects.lock(arena_id)
    time = site_clock.read()
    now, since = time.now, arena.served_at or arena.starts_at
    if arena.finished or not outages.site_is_serving(now):
        return None
    if announcements.as_of(time).restart_at and arena.ends_at - since > NEARLY_OVER:
        _stand_still(arena, since, now)
        return None
    if now - since > STALLED_AFTER:
        _give_back(arena, since, now)
    if now >= arena.ends_at:
        (lifecycle.finish if arena.served_at else lifecycle.call_off)(arena)
        return None
    _mark_served(arena, now)
    return arena


def _give_back(arena: Arena, since: datetime, now: datetime) -> None:
    """Postpone the end by as much of an outage as came after the start, unless it is too late."""
    lost = now - max(since, arena.starts_at)
    if now >= arena.ends_at and lost > PATIENCE:
        return
    if since < arena.ends_at:
        arena.ends_at += lost + outages.TIME_TO_RECONNECT
        arena.save_change()
    arena.entries.exclude(away_since=None).update(away_since=None)
    _mark_served(arena, now)


def _stand_still(arena: Arena, since: datetime, now: datetime) -> None:
    """No game can start before a restart. The end moves in steps, as its pages hear of each."""
    if now - since >= STALLED_AFTER:
        arena.ends_at += now - since
        arena.save_change()
        _mark_served(arena, now)


def _mark_served(arena: Arena, now: datetime) -> None:
    if arena.served_at is None:
        lifecycle.begin(arena)
    arena.served_at = now
    arena.save(update_fields=["served_at"])
