"""Alpha-beta search, with threat chains at every node."""

from typing import Annotated

import numpy as np
from numba import types
from numpy.typing import NDArray

from cpu.engine.bitboard import safe_moves, threats, threes, vacant
from cpu.engine.bits import count, lowest, several
from cpu.engine.chains import winning_threat
from cpu.engine.jit import kernel

WIN = 10_000
CHAIN_LENGTH = 6
Flag = Annotated[NDArray[np.bool_], types.boolean[::1]]


@kernel
def search(mine: int, theirs: int, depth: int, alpha: int, beta: int, stop: Flag) -> int:
    """The score for the mover, who has no four to make. It means nothing once `stop` is set."""
    empty = vacant(mine, theirs)
    moves = safe_moves(mine, theirs)
    if not empty or stop[0]:
        return 0
    if not moves:
        return -WIN - count(empty)
    if not several(moves):
        return -search(theirs, mine | moves, depth, -beta, -alpha, stop)
    if winning_threat(mine, theirs, CHAIN_LENGTH):
        return WIN
    if depth == 0:
        own = threats(mine, empty) & moves
        return count(own) - count(threats(theirs, empty) & empty & ~threes(theirs))
    while moves and alpha < beta:
        alpha = max(alpha, -search(theirs, mine | lowest(moves), depth - 1, -beta, -alpha, stop))
        moves &= moves - 1
    return alpha
