"""The result of each first move with best play, as `bench.proof.first_moves` proved it."""

from cpu.engine.geometry import CELL_AT_BIT, SYMMETRIES, bit_of
from games.rules import Cell, Result

# One cell of each kind. None marks a question that is still open.
DISTINCT_FIRST_MOVES: dict[str, Result | None] = {
    "e5": Result.BLUE,
    "d4": Result.BLUE,
    "c4": None,
    "c3": None,
    "b3": None,
    "b2": None,
    "a3": None,
    "a2": None,
    "a1": None,
}

# All 61 cells.
FIRST_MOVES: dict[Cell, Result | None] = {
    CELL_AT_BIT[symmetry[bit_of(Cell.named(name))]]: result
    for name, result in DISTINCT_FIRST_MOVES.items()
    for symmetry in SYMMETRIES
}
