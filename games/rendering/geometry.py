"""Where things go in the picture of a board. Neighbouring cells are 100 units apart."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle

from games.rules import CELLS, ROWS, Cell, Ending, Position, Side

ROW_HEIGHT = 50 * math.sqrt(3)
ROW_LETTER_SHIFT = -72


@dataclass(frozen=True)
class DrawnCell:
    name: str
    at: str  # "x,y"
    stone: Side | None
    last: bool
    lose: bool
    in_line: bool
    marked: bool


@dataclass(frozen=True)
class Drawing:
    cells: list[DrawnCell]
    row_letters: dict[str, str]  # To "x,y".
    lines: list[str]  # Each "x,y x,y".
    line_kind: Ending | None

    @property
    def lower_edge(self) -> list[DrawnCell]:
        """The cells under which the comb's thickness shows."""
        return [cell for cell in self.cells if cell.name in _LOWER_EDGE]


def draw(position: Position, *, show_lose: bool = False, marked: str = "") -> Drawing:
    lose, outcome = position.lose_cells() if show_lose else [], position.outcome
    lines = outcome.lines if outcome else ()
    cells = [
        DrawnCell(
            name=cell.name,
            at=_point(cell),
            stone=position.stone_at(cell),
            last=(cell,) == position.moves[-1:],
            lose=cell in lose,
            in_line=any(cell in line for line in lines),
            marked=cell.name in marked.split(),
        )
        for cell in CELLS
    ]
    return Drawing(
        cells,
        row_letters={row[0].name[0]: _point(row[0], ROW_LETTER_SHIFT) for row in ROWS},
        lines=[f"{_point(line[0])} {_point(line[-1])}" for line in lines],
        line_kind=outcome.ending if outcome else None,
    )


def stones(moves: Iterable[str]) -> list[tuple[Side, str]]:
    """Each move's side and "x,y". A small board needs nothing of the rules."""
    return [(side, _POINTS[name]) for side, name in zip(cycle(Side), moves)]


def centre(cell: Cell) -> tuple[int, float]:
    return 100 * cell.q + 50 * cell.r, ROW_HEIGHT * cell.r


def _point(cell: Cell, shift: int = 0) -> str:
    x, y = centre(cell)
    return f"{x + shift},{y:.1f}"


_LOWER_EDGE = {cell.name for row in ROWS[4:] for cell in (row[0], row[-1], *ROWS[-1])}
_POINTS = {cell.name: _point(cell) for cell in CELLS}
