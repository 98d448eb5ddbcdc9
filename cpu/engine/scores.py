"""The scale on which positions are scored, always for the side to move."""

import math

from cpu.engine.geometry import SIZE
from cpu.engine.jit import inlined

# A proved win scores WIN less the number of stones down when the loser has no safe move left.
# That needs no adjusting for the distance from the root, and a quicker win scores higher.
WIN = 10_000
PROVED = WIN - SIZE
INFINITE = WIN + 1
DRAW = 0
POINTS_PER_LOGIT = 200
MAX_ESTIMATE = 4_000


@inlined
def loss_score(stones: int) -> int:
    """For a mover who has no safe move."""
    return stones - WIN


@inlined
def chain_score(stones: int, length: int) -> int:
    """For a mover who wins with that many threats."""
    return -loss_score(stones + 2 * length - 1)


@inlined
def estimate_score(logit: float) -> int:
    return max(-MAX_ESTIMATE, min(MAX_ESTIMATE, int(POINTS_PER_LOGIT * logit)))


def chance_of(score: int) -> float:
    """The mover's expected share of the point."""
    return 1 / (1 + math.exp(-score / POINTS_PER_LOGIT))
