"""Where each cell lies in a bitboard, and the twelve symmetries of the board.

Copies of the hexagon tile the plane. Numbering the tiling modulo 61 gives each cell its own bit,
and makes a step along any line a rotation of the 61-bit word.
"""

from collections.abc import Iterable, Iterator

from games.rules import CELLS, Cell

SIZE = len(CELLS)
FULL = (1 << SIZE) - 1
# One step in axial coordinates along each of the three lines through a cell.
DIRECTIONS = ((1, 0), (0, 1), (1, -1))
REACH = 3  # The farthest that a cell can lie from another in a line of four.

_AT = {(cell.q, cell.r): cell for cell in CELLS}


def offset(step: tuple[int, int]) -> int:
    """How many bits apart two cells lie, given the difference of their coordinates."""
    q, r = step
    return (q - 13 * r) % SIZE


def bit_of(cell: Cell) -> int:
    return offset((cell.q, cell.r))


def set_of(cells: Iterable[Cell]) -> int:
    return sum(1 << bit_of(cell) for cell in cells)


def cell_of(move: int) -> Cell:
    """The cell in a set of one."""
    return CELL_AT_BIT[move.bit_length() - 1]


def each(cells: int) -> Iterator[int]:
    """Split a set into sets of one cell."""
    while cells:
        yield cells & -cells
        cells &= cells - 1


def neighbour(cell: Cell, step: tuple[int, int]) -> Cell | None:
    dq, dr = step
    return _AT.get((cell.q + dq, cell.r + dr))


def _image(cell: Cell, turns: int, mirrored: bool) -> Cell:
    q, r = (cell.r, cell.q) if mirrored else (cell.q, cell.r)
    for _ in range(turns):
        q, r = -r, q + r
    return _AT[q, r]


CELL_AT_BIT = tuple(sorted(CELLS, key=bit_of))
# For each symmetry, the bit to which it sends each bit. The identity comes first.
SYMMETRIES = tuple(
    tuple(bit_of(_image(cell, turns, mirrored)) for cell in CELL_AT_BIT)
    for mirrored in (False, True)
    for turns in range(6)
)
