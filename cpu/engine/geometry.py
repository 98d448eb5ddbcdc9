"""Where each cell lies in a bitboard, and the twelve symmetries of the board.

Copies of the hexagon tile the plane. Numbering the tiling modulo 61 gives each cell its own bit,
and makes a step along any line a rotation of the 61-bit word.
"""

from collections.abc import Iterable, Iterator

from games.rules import CELLS, Cell, Position
from games.rules.symmetry import images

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


def _images_of(cell: Cell) -> list[int]:
    """The bit of a lone stone in each orientation."""
    return [bit_of(CELLS[board.index("B")]) for board in images(Position().play(cell))]


CELL_AT_BIT = tuple(sorted(CELLS, key=bit_of))
# For each symmetry, the bit to which it sends each bit.
SYMMETRIES = tuple(zip(*map(_images_of, CELL_AT_BIT), strict=True))
