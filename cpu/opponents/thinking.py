"""How long Advanced thinks: its full second on an idle site, and a share when others wait."""

import time
from contextlib import suppress
from datetime import datetime

from django.utils import timezone
from redis import RedisError

from cpu.engine.geometry import cell_of
from cpu.engine.player import THINKING_SECONDS, Player
from cpu.engine.scores import PROVED
from cpu.engine.searcher import Limits, Report
from cpu.opponents.jobs import THINKING_TIME
from games.levels import Level
from games.rules import Position
from infra.errors import REDIS_AWAY
from infra.queues import LOST_AFTER, Queue, queue_length
from infra.redis import is_up, redis, redis_key

# All in seconds.
PATIENCE = 2.5  # Within which everyone in a crowd should have an answer.
HANDLING = 0.02  # What a job takes besides its search.
SHORTEST = 0.03
# A lone job that has waited this long was held up by an outage, and haste would mend nothing.
OUTAGE = LOST_AFTER.total_seconds()
PROOF_SECONDS = 2 * THINKING_SECONDS  # To find a proof again. The search ends when it has.
WIN_KEPT = 24 * 3600


def share(waited: float, behind: int) -> float:
    """The seconds for a job that has waited so long, with so many others waiting behind it."""
    if not behind and waited >= OUTAGE:
        return THINKING_SECONDS
    return min(THINKING_SECONDS, max(SHORTEST, (PATIENCE - waited) / (behind + 1) - HANDLING))


def think(engine: Player, position: Position, seed: int, asked_at: datetime) -> Report:
    """Advanced's move. The book and chains need no time, and a proved win is never hurried."""
    waited, began = (timezone.now() - asked_at).total_seconds(), time.monotonic()

    def make_way(_: Report) -> None:
        """The first of a crowd starts alone, so it looks again after each round of its search."""
        spent = time.monotonic() - began
        if spent >= SHORTEST and (behind := _waiting()) and spent >= share(waited, behind):
            engine.searcher.stop()

    if won := _is_noted_as_won(position):
        report = engine.think(position, Level.ADVANCED, seed, Limits(PROOF_SECONDS))
    else:
        limits = Limits(share(waited, _waiting()))
        report = engine.think(position, Level.ADVANCED, seed, limits, make_way)
    THINKING_TIME.observe(time.monotonic() - began)
    forced = report.score is None
    if (won and forced) or (report.exact and (report.score or 0) >= PROVED):
        _note_as_won(position.play(cell_of(report.move)))
    return report


def _waiting() -> int:
    with suppress(*REDIS_AWAY):
        if is_up():
            return queue_length(Queue.DEEP)
    return 0


# The next move may fall to another process, whose hash table knows nothing of the proof.


def _note_as_won(after: Position) -> None:
    with suppress(RedisError):
        redis().set(_key(after), 1, ex=WIN_KEPT)


def _is_noted_as_won(position: Position) -> bool:
    with suppress(RedisError):
        return bool(redis().exists(_key(position.rewound(-1))))
    return False


def _key(position: Position) -> str:
    return redis_key(f"cpu_won:{position.notation}")
