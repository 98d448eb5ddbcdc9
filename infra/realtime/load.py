"""Whether this web process has more to do than it can, by one measure: how long jobs wait.

That needs no figure for the machine's speed. A line that moves quickly is no load, however long
it lasts, and neither is a slow job or one eager visitor.
"""

import logging
import math
from collections.abc import Hashable
from threading import Lock
from time import monotonic

CROWD = 4  # So many must each have had a job
LATE_SECONDS = 1  # that waited so long for its thread,
BUSY_SECONDS = 5  # within so long before now.
QUIET_SECONDS = 60  # Spells that are closer together are logged as one.

logger = logging.getLogger(__name__)


class Delays:
    def __init__(self) -> None:
        self._late: dict[Hashable, float] = {}  # The last few askers, and when each was late.
        self.busy_until = -math.inf
        self._lock = Lock()

    def note_begun(self, asked_at: float, asker: Hashable = None) -> None:
        """From any thread, as a job begins. `asked_at` is by `time.monotonic`."""
        if (now := monotonic()) - asked_at < LATE_SECONDS:
            return
        with self._lock:
            self._late[asker or object()] = now
            if len(self._late) < CROWD:
                return
            until = self._late.pop(min(self._late, key=self._late.__getitem__)) + BUSY_SECONDS
            if until > now > self.busy_until + QUIET_SECONDS:
                logger.warning("The site is busy, and turns away what can wait.")
            self.busy_until = until


delays = Delays()


def is_busy() -> bool:
    """While it is, whatever no game under way needs is turned away."""
    return monotonic() < delays.busy_until
