"""The time by which online games and arenas are judged. It is the same in every process.

It is the database's clock, so machines need not agree. When that clock steps, a process goes on
by its own monotonic one, until the next stamp has moved every deadline by the step.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic

from django.utils import timezone

from games.models import sql
from games.models.heartbeat import Heartbeat

SMALLEST_STEP = timedelta(milliseconds=50)
# Two machines' clocks drift apart by far less than the smallest step in this time.
TRUSTED_SECONDS = 30


@dataclass(frozen=True, slots=True)
class SiteTime:
    now: datetime
    step: timedelta = timedelta(0)  # How far the database's clock has moved away from `now`.
    heartbeat: Heartbeat | None = None  # The row that came with the time.

    @property
    def stamped_at(self) -> datetime | None:
        return self.heartbeat.at if self.heartbeat else None


@dataclass(frozen=True, slots=True)
class _Sample:
    """What the database's clock showed, at some time between two of the monotonic clock."""

    shown: datetime
    asked: float
    answered: float
    corrections: int

    def following(self, earlier: "_Sample | None") -> datetime:
        """What it would have shown with no step since the earlier sample."""
        if (
            earlier is None
            or earlier.corrections != self.corrections
            or self.asked - earlier.asked > TRUSTED_SECONDS
        ):
            return self.shown
        earliest = earlier.shown + timedelta(seconds=self.asked - earlier.answered)
        latest = earlier.shown + timedelta(seconds=self.answered - earlier.asked)
        return min(max(self.shown, earliest), latest)


_steady: _Sample | None = None  # This process's last sample that showed no step.


def now() -> datetime:
    """Call it after locking what it is compared with, which a correction may move."""
    return read().now


def read() -> SiteTime:
    global _steady  # noqa: PLW0603
    earlier, asked = _steady, monotonic()
    if not (found := sql.read_heartbeat()):
        return SiteTime(timezone.now())
    stamp, shown = found
    sample = _Sample(shown, asked, monotonic(), stamp.corrections)
    # The stamp shows a step backwards even to a process that has no earlier sample.
    steady = max(sample.following(earlier), stamp.at)
    if abs(shown - steady) >= SMALLEST_STEP:
        return SiteTime(steady, shown - steady, stamp)
    _steady = sample
    return SiteTime(shown, heartbeat=stamp)
