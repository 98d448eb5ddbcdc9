"""Finds wins that consist only of threats, so that every reply is forced."""

from cpu.engine.bitboard import fours, safe_moves, threats, vacant
from cpu.engine.bits import lowest
from cpu.engine.jit import kernel


@kernel
def winning_threat(mine: int, theirs: int, length: int) -> int:
    """The first move of a winning chain of at most `length` threats, or 0."""
    moves = safe_moves(mine, theirs) & threats(mine, vacant(mine, theirs))
    while moves:
        move = lowest(moves)
        moves ^= move
        reply = safe_moves(theirs, mine | move) & fours(mine | move)
        if not reply or (length > 1 and winning_threat(mine | move, theirs | reply, length - 1)):
            return move
    return 0
