"""The 61 cells of the board, with their names and coordinates."""

from dataclasses import dataclass, field
from itertools import count

RADIUS = 4


class UnknownCellError(ValueError):
    """The text is not the name of a cell."""


@dataclass(frozen=True, order=True, slots=True)
class Cell:
    """A hexagon. Cells sort in reading order, from a1 to i5."""

    index: int
    name: str = field(compare=False)
    # Axial coordinates from the centre: q grows to the right, r down and to the right.
    q: int = field(compare=False)
    r: int = field(compare=False)

    @staticmethod
    def named(name: str) -> "Cell":
        try:
            return _BY_NAME[name]
        except KeyError:
            raise UnknownCellError(f"there is no cell {name}") from None

    def __repr__(self) -> str:
        return self.name


def _lay_out() -> tuple[tuple[Cell, ...], ...]:
    indexes = count()
    rows = []
    for r, letter in enumerate("abcdefghi", start=-RADIUS):
        columns = [q for q in range(-RADIUS, RADIUS + 1) if abs(q + r) <= RADIUS]
        rows.append(
            tuple(Cell(next(indexes), f"{letter}{n}", q, r) for n, q in enumerate(columns, start=1))
        )
    return tuple(rows)


ROWS = _lay_out()
CELLS = tuple(cell for row in ROWS for cell in row)
_BY_NAME = {cell.name: cell for cell in CELLS}
