"""The rules on bitboards. A set of cells is an integer, and so is a move: a set of one cell.

Throughout the engine, `mine` holds the stones of the side to move and `theirs` the other side's.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cpu.engine.bits import several
from cpu.engine.geometry import DIRECTIONS, FULL, REACH, SIZE, neighbour, offset, set_of
from cpu.engine.jit import inlined
from cpu.engine.simd import WORD_COUNT, Words, load_words, spread_word, union
from games.rules import CELLS, Position


def _by_step(value: Callable[[tuple[int, int]], int]) -> NDArray[np.int64]:
    """A row for each number of steps, with a word for each direction and zero in the spare."""
    rows = np.zeros((2 * REACH + 1, WORD_COUNT), np.int64)
    for steps, row in enumerate(rows, start=-REACH):
        row[: len(DIRECTIONS)] = [value((steps * dq, steps * dr)) for dq, dr in DIRECTIONS]
    return rows


_RIGHT_SHIFT = _by_step(offset)
_LEFT_SHIFT = SIZE - _RIGHT_SHIFT
# A rotation wraps round the board; these masks keep the cells whose neighbour really exists.
_HAS_NEIGHBOUR = _by_step(lambda step: set_of(cell for cell in CELLS if neighbour(cell, step)))


def stones_of(position: Position) -> tuple[int, int]:
    """The stones of the side to move, and those of the other side."""
    return set_of(position.moves[-2::-2]), set_of(position.moves[::-2])


@inlined
def _near(cells: int, steps: int) -> Words:
    """For each direction, the cells from which that many steps lead into `cells`."""
    words, row = spread_word(cells), steps + REACH
    rotated = words >> load_words(_RIGHT_SHIFT[row]) | words << load_words(_LEFT_SHIFT[row])
    return rotated & load_words(_HAS_NEIGHBOUR[row])


@inlined
def _threats_towards(stones: int, gaps: int, sign: int) -> Words:
    next_stone, far_stone = _near(stones, sign), _near(stones, 2 * sign)
    next_gap, far_gap = _near(gaps, sign), _near(gaps, 2 * sign)
    # With * for the move, the shapes are *X_X and *_XX, then X*_X.
    from_end = (next_stone & far_gap | next_gap & far_stone) & _near(stones, 3 * sign)
    return from_end | _near(stones, -sign) & next_gap & far_stone


@inlined
def vacant(mine: int, theirs: int) -> int:
    return FULL & ~(mine | theirs)


@inlined
def fours(stones: int) -> int:
    """The cells, empty or not, that complete a four. The stones must hold no three."""
    return union(_near(stones, -1) & _near(stones, 1) & (_near(stones, -2) | _near(stones, 2)))


@inlined
def threes(stones: int) -> int:
    """The cells, empty or not, that complete a line of three or more."""
    behind, ahead = _near(stones, -1), _near(stones, 1)
    return union(behind & (ahead | _near(stones, -2)) | ahead & _near(stones, 2))


@inlined
def threats(stones: int, gaps: int) -> int:
    """The cells, empty or not, where a stone would threaten four at one of the `gaps`."""
    return union(_threats_towards(stones, gaps, 1) | _threats_towards(stones, gaps, -1))


@inlined
def safe_moves(mine: int, theirs: int) -> int:
    """The moves that neither make three nor allow a four, for a mover with no four to make."""
    empty = vacant(mine, theirs)
    blocks = fours(theirs) & empty
    if several(blocks):
        return 0
    return (blocks or empty) & ~threes(mine)
