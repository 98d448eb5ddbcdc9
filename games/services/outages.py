"""Noticing that the site was down or that its clock has stepped, and making up for it.

Every web process stamps one row each second. A stale stamp means that no one could move, so no
one is judged on time until a web process is back and has moved the deadlines. A process with no
socket rests between its stamps, as long as no one's time can run out meanwhile.
"""

import logging
from collections import deque
from datetime import datetime, timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Expression, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games import signals
from games.models import Game, Heartbeat, Holiday, Seat, site_clock
from infra import scheduler
from infra.realtime import quiet

INTERVAL = timedelta(seconds=1)
OUTAGE_AFTER = timedelta(seconds=3)
REST = timedelta(seconds=quiet.REST_SECONDS)
# Given on top of an outage, for browsers to notice that it is over.
TIME_TO_RECONNECT = timedelta(seconds=5)
# Longer than a page waits before it sends a command again.
DISTRUST_SECONDS = 2

logger = logging.getLogger(__name__)
_failures: deque[float] = deque(maxlen=1)


def served_until(now: datetime, stamped_at: datetime | None) -> datetime:
    """Now; or, during an outage that has not yet been given back, its start."""
    return stamped_at if stamped_at and stamped_at < now - OUTAGE_AFTER else now


def site_is_serving(now: datetime) -> bool:
    """`now` is by the site's clock."""
    return served_until(now, site_clock.read().stamped_at) == now


def seconds_count(now: datetime) -> bool:
    """Whether an outage as short as a rest could cost someone a game."""
    nearly_overdue = Game.objects.live().filter(deadline__lt=now + 3 * REST)
    return (Game.objects.on_the_clock() | nearly_overdue).exists()


def has_fallen_silent(now: datetime, stamped_at: datetime | None) -> bool:
    """Whether the stamp is older than even a rest explains."""
    silence = now - served_until(now, stamped_at)
    return silence > REST + OUTAGE_AFTER or bool(silence and seconds_count(now))


@transaction.atomic
def record_alive(*, starting: bool = False, rested: bool = False) -> None:
    """Stamp the row. A process that is `starting` takes even a short silence for an outage."""
    stamp, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now}
    )
    reading = site_clock.read()
    if any(monotonic() - at < DISTRUST_SECONDS for at in _failures):
        return
    step = reading.step
    since, now = stamp.at + step, reading.now + step
    if starting:  # A step while no process ran hides how long that lasted.
        was_down = bool(step) or now - since > 1.5 * INTERVAL
    else:
        was_down = has_fallen_silent(now, since) if rested else now - since > OUTAGE_AFTER
    if step:
        _follow_step(step)
        stamp.restart_at = stamp.restart_at and stamp.restart_at + step
        stamp.announced_until = stamp.announced_until and stamp.announced_until + step
        signals.clock_stepped.send(Heartbeat, step=step, now=now)
    if was_down:
        _give_back(since, now)
        signals.outage_ended.send(Heartbeat, since=since, now=now)
    if starting or step or was_down:  # A process that was killed may have owed a wake-up.
        scheduler.wake(scheduler.EVERY_TASK)
    if starting and stamp.restart_at and (was_down or now >= stamp.restart_at):
        stamp.restart_at = None
    stamp.at = now
    stamp.corrections += bool(step or was_down)
    stamp.save()


def note_failed_write() -> None:
    """On a full disk the stamp may still fit where a move does not, so it is held back."""
    _failures.append(monotonic())


def _follow_step(step: timedelta) -> None:
    """Leave every turn, absence and holiday with the time that it had."""
    logger.warning("The clock has stepped by %+.2f s.", step.total_seconds())
    _postpone_turns(Value(step))
    away = Seat.objects.filter(game__in=Game.objects.live(), away_since__isnull=False)
    away.update(away_since=F("away_since") + step)
    resting = Seat.objects.filter(game__in=Game.objects.live(), holiday_until__isnull=False)
    resting.update(holiday_until=F("holiday_until") + step)
    Holiday.objects.update(starts_at=F("starts_at") + step, ends_at=F("ends_at") + step)


def _give_back(since: datetime, now: datetime) -> None:
    """Postpone each turn by as much of the outage as fell within it."""
    _postpone_turns(Value(now + TIME_TO_RECONNECT) - Greatest("turn_began_at", Value(since)))
    Seat.objects.on_the_clock().update(away_since=None)


def _postpone_turns(delay: Expression) -> None:
    """In one statement, so that a move which is being stored meanwhile is not passed over."""
    Game.objects.live().update(
        deadline=F("deadline") + delay,
        turn_began_at=F("turn_began_at") + delay,
        version=F("version") + 1,
    )
