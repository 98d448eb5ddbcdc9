"""The CPU opponent: picks a move at any level."""

from random import Random
from threading import Timer

import numpy as np

from cpu.engine.bitboard import fours, safe_moves, stones_of, vacant
from cpu.engine.casual import beginner_move, intermediate_move, novice_move
from cpu.engine.chains import winning_threat
from cpu.engine.geometry import cell_of, each
from cpu.engine.jit import compile_pending
from cpu.engine.search import CHAIN_LENGTH, WIN, search
from games.levels import Level
from games.rules import Cell, Position

THINKING_SECONDS = 0.9
_CASUAL = {
    Level.NOVICE: novice_move,
    Level.BEGINNER: beginner_move,
    Level.INTERMEDIATE: intermediate_move,
}


class Player:
    """Serves any number of games in turn, one move at a time."""

    def __init__(self) -> None:
        compile_pending()

    def choose(self, position: Position, level: Level, seed: int) -> Cell:
        """The move to play in an unfinished position."""
        pick = _CASUAL.get(level, _advanced_move)
        return cell_of(pick(*stones_of(position), Random(seed)))


def _advanced_move(mine: int, theirs: int, random: Random) -> int:
    empty = vacant(mine, theirs)
    moves = list(each(safe_moves(mine, theirs)))
    if fours(mine) & empty or len(moves) < 2:
        return beginner_move(mine, theirs, random)
    for length in range(1, CHAIN_LENGTH + 1):
        if threat := winning_threat(mine, theirs, length):
            return threat
    random.shuffle(moves)
    stop = np.zeros(1, np.bool_)
    timer = Timer(THINKING_SECONDS, stop.fill, [True])
    timer.start()
    for depth in range(empty.bit_count()):
        best = -2 * WIN
        for move in moves.copy():
            score = -search(theirs, mine | move, depth, -2 * WIN, -best, stop)
            if score > best and not stop[0]:
                best = score
                moves.insert(0, moves.pop(moves.index(move)))
        if stop[0] or abs(best) >= WIN:
            break
    timer.cancel()
    return moves[0]
