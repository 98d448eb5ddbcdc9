"""A position, and what placing a stone makes of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from games.rules.cells import CELLS, ROWS, Cell
from games.rules.lines import FOURS, THREES, completions, is_in_a_four, is_in_a_three, runs_through
from games.rules.outcome import Ending, Outcome, Result, Side

_SYMBOLS = {Side.BLUE: "B", Side.RED: "R", None: "."}


class IllegalMoveError(ValueError):
    """The cell exists, but no stone may be placed on it now."""


class OccupiedCellError(IllegalMoveError):
    pass


class GameOverError(IllegalMoveError):
    pass


@dataclass(frozen=True, slots=True)
class Position:
    """The board after some moves. `Position()` is the empty board; `play` makes the others."""

    moves: tuple[Cell, ...] = ()
    outcome: Outcome | None = None
    # The stones of the side to move and of the side that has just moved, one bit a cell.
    _mover: int = 0
    _waiter: int = 0

    @staticmethod
    def after(names: Iterable[str]) -> "Position":
        """The position that the named moves lead to from the empty board."""
        return reduce(Position.play, map(Cell.named, names), Position())

    @property
    def turn(self) -> Side:
        return Side.to_move_after(len(self.moves))

    @property
    def stones(self) -> str:
        """B, R or . for each cell in reading order: the same however the moves were ordered."""
        return "".join(_SYMBOLS[self.stone_at(cell)] for cell in CELLS)

    @property
    def notation(self) -> str:
        """The moves run together, as an address holds them."""
        return "".join(cell.name for cell in self.moves)

    def stone_at(self, cell: Cell) -> Side | None:
        if self._mover >> cell.index & 1:
            return self.turn
        return self.turn.opponent if self._waiter >> cell.index & 1 else None

    def legal_moves(self) -> list[Cell]:
        return self._playable(~0)

    def win_cells(self) -> list[Cell]:
        """Where the mover would make four."""
        return self._playable(completions(self._mover, FOURS))

    def lose_cells(self) -> list[Cell]:
        """Where the mover would make three, and no four."""
        threes = self._playable(completions(self._mover, THREES))
        return [cell for cell in threes if not is_in_a_four(cell, self._mover | 1 << cell.index)]

    def threat_cells(self) -> list[Cell]:
        """Where the side that has just moved threatens to make four."""
        return self._playable(completions(self._waiter, FOURS))

    def rewound(self, plies: int) -> "Position":
        """The position after only the first moves."""
        return reduce(Position.play, self.moves[:plies], Position())

    def play(self, cell: Cell) -> "Position":
        if self.outcome:
            raise GameOverError(f"{cell} comes after the end of the game")
        if self.stone_at(cell):
            raise OccupiedCellError(f"{cell} is already taken")
        stones = self._mover | 1 << cell.index
        return Position((*self.moves, cell), self._judge(cell, stones), self._waiter, stones)

    def _judge(self, cell: Cell, stones: int) -> Outcome | None:
        if is_in_a_three(cell, stones):
            runs = sorted(runs_through(cell, stones))
            if fours := tuple(run for run in runs if len(run) >= 4):
                return Outcome(Result.win_for(self.turn), Ending.FOUR, fours)
            threes = tuple(run for run in runs if len(run) == 3)
            return Outcome(Result.win_for(self.turn.opponent), Ending.THREE, threes)
        if len(self.moves) + 1 == len(CELLS):
            return Outcome(Result.DRAW, Ending.FULL)
        return None

    def _playable(self, cells: int) -> list[Cell]:
        cells &= 0 if self.outcome else ~(self._mover | self._waiter)
        return [cell for cell in CELLS if cells >> cell.index & 1]

    def __str__(self) -> str:
        return "\n".join(
            f"{row[0].name[0]} {' ' * abs(row[0].r)}"
            + " ".join(_SYMBOLS[self.stone_at(cell)] for cell in row)
            for row in ROWS
        )
