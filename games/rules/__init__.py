"""The rules of the game, in plain Python."""

from games.rules.cells import CELLS, ROWS, Cell, UnknownCellError
from games.rules.lines import Line
from games.rules.outcome import Ending, Outcome, Result, Side
from games.rules.position import GameOverError, IllegalMoveError, OccupiedCellError, Position

__all__ = [
    "CELLS",
    "ROWS",
    "Cell",
    "Ending",
    "GameOverError",
    "IllegalMoveError",
    "Line",
    "OccupiedCellError",
    "Outcome",
    "Position",
    "Result",
    "Side",
    "UnknownCellError",
]
