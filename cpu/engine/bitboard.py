"""The rules on bitboards. A set of cells is an integer, and so is a move: a set of one cell.

Throughout the engine, `mine` holds the stones of the side to move and `theirs` the other side's.
"""

import numpy as np

from cpu.engine.bits import several
from cpu.engine.geometry import DIRECTIONS, FULL, REACH, SIZE, neighbour, offset, set_of
from cpu.engine.jit import inlined
from games.rules import CELLS, Position

_STEPS = range(-REACH, REACH + 1)
_ROTATION = np.array([[offset(n * dq, n * dr) for n in _STEPS] for dq, dr in DIRECTIONS])
# A rotation wraps round the board; these masks keep the cells whose neighbour really exists.
_HAS_NEIGHBOUR = np.array(
    [
        [set_of(cell for cell in CELLS if neighbour(cell, direction, n)) for n in _STEPS]
        for direction in range(len(DIRECTIONS))
    ]
)


def stones_of(position: Position) -> tuple[int, int]:
    """The stones of the side to move, and those of the other side."""
    return set_of(position.moves[-2::-2]), set_of(position.moves[::-2])


@inlined
def _seeing(cells: int, direction: int, steps: int) -> int:
    """The cells from which that many steps in that direction lead into `cells`."""
    rotation = _ROTATION[direction, steps + REACH]
    rotated = cells >> rotation | cells << (SIZE - rotation)
    return int(rotated & _HAS_NEIGHBOUR[direction, steps + REACH])


@inlined
def _fours_along(stones: int, direction: int) -> int:
    between = _seeing(stones, direction, -1) & _seeing(stones, direction, 1)
    return between & (_seeing(stones, direction, -2) | _seeing(stones, direction, 2))


@inlined
def _threes_along(stones: int, direction: int) -> int:
    behind, ahead = _seeing(stones, direction, -1), _seeing(stones, direction, 1)
    return behind & (ahead | _seeing(stones, direction, -2)) | ahead & _seeing(stones, direction, 2)


@inlined
def _threats_towards(stones: int, gaps: int, direction: int, sign: int) -> int:
    next_stone, next_gap = _seeing(stones, direction, sign), _seeing(gaps, direction, sign)
    far_stone, far_gap = _seeing(stones, direction, 2 * sign), _seeing(gaps, direction, 2 * sign)
    # With * for the move, the shapes are *X_X and *_XX, then X*_X.
    from_end = (next_stone & far_gap | next_gap & far_stone) & _seeing(stones, direction, 3 * sign)
    return from_end | _seeing(stones, direction, -sign) & next_gap & far_stone


@inlined
def _threats_along(stones: int, gaps: int, direction: int) -> int:
    forwards = _threats_towards(stones, gaps, direction, 1)
    return forwards | _threats_towards(stones, gaps, direction, -1)


@inlined
def vacant(mine: int, theirs: int) -> int:
    return FULL & ~(mine | theirs)


@inlined
def fours(stones: int) -> int:
    """The cells, empty or not, that complete a four. The stones must hold no three."""
    return _fours_along(stones, 0) | _fours_along(stones, 1) | _fours_along(stones, 2)


@inlined
def threes(stones: int) -> int:
    """The cells, empty or not, that complete a line of three or more."""
    return _threes_along(stones, 0) | _threes_along(stones, 1) | _threes_along(stones, 2)


@inlined
def threats(stones: int, gaps: int) -> int:
    """The cells, empty or not, where a stone would threaten four at one of the `gaps`."""
    return (
        _threats_along(stones, gaps, 0)
        | _threats_along(stones, gaps, 1)
        | _threats_along(stones, gaps, 2)
    )


@inlined
def safe_moves(mine: int, theirs: int) -> int:
    """The moves that neither make three nor allow a four, for a mover with no four to make."""
    empty = vacant(mine, theirs)
    blocks = fours(theirs) & empty
    if several(blocks):
        return 0
    return (blocks or empty) & ~threes(mine)
