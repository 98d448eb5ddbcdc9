"""Telling positions that are turned or mirrored copies of each other."""

from games.rules.cells import CELLS, Cell
from games.rules.position import Position


def _images(cell: Cell) -> list[tuple[int, int]]:
    a, b, c = cell.q, cell.r, -cell.q - cell.r
    orders = [(a, b), (b, c), (c, a), (b, a), (c, b), (a, c)]
    return orders + [(-q, -r) for q, r in orders]


_INDEX_AT = {(cell.q, cell.r): cell.index for cell in CELLS}
_SYMMETRIES = list(zip(*([_INDEX_AT[at] for at in _images(cell)] for cell in CELLS), strict=True))


def shape(position: Position) -> str:
    """The same for all twelve images of a position, and for no other."""
    stones = position.stones
    return min("".join(stones[index] for index in symmetry) for symmetry in _SYMMETRIES)
