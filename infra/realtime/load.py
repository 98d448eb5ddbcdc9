"""Whether this web process has more to do than it can, by one measure: how long jobs wait.

That needs no figure for the machine's speed. A line that moves quickly is no load, however long
it lasts, and neither is a slow job or one eager visitor.
"""

import logging
import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic

WINDOW_SECONDS = 5
QUIET_SECONDS = 60  # Spells that are closer together are logged as one.

logger = logging.getLogger(__name__)


@dataclass
class Delays:
    """If a `crowd` have each waited `late_seconds` within the window, the process is busy."""

    crowd: int
    late_seconds: float
    busy_seconds: float
    busy_until: float = -math.inf
    _late: dict[Hashable, float] = field(default_factory=dict)  # When the last few askers were.
    _lock: Lock = field(default_factory=Lock)

    def note_begun(self, asked_at: float, asker: Hashable = None) -> None:
        """From any thread, as a job begins. `asked_at` is by `time.monotonic`."""
        if (now := monotonic()) - asked_at < self.late_seconds:
            return
        with self._lock:
            self._late[asker or object()] = now
            if len(self._late) < self.crowd:
                return
            if self._late.pop(min(self._late, key=self._late.__getitem__)) > now - WINDOW_SECONDS:
                if now > _busy_until() + QUIET_SECONDS:
                    logger.warning("The site is busy, and turns away what can wait.")
                self.busy_until = now + self.busy_seconds


# Only for long enough to shorten the line. While none are served, those who try again grow in
# number, and would make the process busy again as soon as it was not.
of_reads = Delays(crowd=4, late_seconds=1, busy_seconds=0.25)
# Longer, so that games end faster than they begin.
of_writes = Delays(crowd=16, late_seconds=0.1, busy_seconds=3)


_writes_asked_at: dict[object, float] = {}  # Of those not yet done, the oldest first.


@contextmanager
def writing() -> Iterator[float]:
    """Around a write, from the time that it gives. While the database stalls, none ever begins."""
    _writes_asked_at[write := object()] = asked_at = monotonic()
    try:
        yield asked_at
    finally:
        del _writes_asked_at[write]


def is_busy() -> bool:
    """While it is, whatever no game under way needs is turned away."""
    now, beyond_crowd = monotonic(), [*_writes_asked_at.values()][of_writes.crowd :]
    is_stalled = any(now - asked_at > of_writes.late_seconds for asked_at in beyond_crowd)
    return is_stalled or now < _busy_until()


def _busy_until() -> float:
    return max(of_reads.busy_until, of_writes.busy_until)
