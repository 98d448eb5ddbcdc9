"""An exact solver that shares no search code with the engine. Past its limit it answers None.

A length counts the winner's own moves from now to the end of the game, the four included. So a
four on the board is a win within 1, and a run of three threats is a win within 4.
"""

import shlex
import subprocess
from functools import reduce

import numpy as np

from bench.claims.proof_numbers import NEVER, Army, at_a_glance, placed, search
from cpu.verdicts import Verdict
from games.rules import CELLS, Cell, Position, Result

NODES = 2_000_000
TABLE_ROWS = 2**21


class Solver:
    """`second` is a command that is asked for the results that lie beyond the limit.

    It reads a line of moves, and answers `win`, `draw`, `loss` or `unknown` for the side to move.
    """

    def __init__(self, nodes: int = NODES, second: str = "") -> None:
        self._nodes, self._second = nodes, shlex.split(second)
        self._table = np.zeros((TABLE_ROWS, 5), np.int64)

    def wins(self, position: Position, within: int | None = None) -> bool | None:
        """Whether the side to move can force a win."""
        return self._forces(position, within, by_mover=True)

    def loses(self, position: Position, within: int | None = None) -> bool | None:
        """Whether the side that has just moved can."""
        return self._forces(position, within, by_mover=False)

    def result(self, position: Position) -> Verdict | None:
        """For the side to move."""
        if wins := self._search(position, None, by_mover=True):
            return Verdict.WIN
        if loses := self._search(position, None, by_mover=False):
            return Verdict.LOSS
        return self._ask_second(position) if None in (wins, loses) else Verdict.DRAW

    def _forces(self, position: Position, within: int | None, *, by_mover: bool) -> bool | None:
        found = self._search(position, within, by_mover=by_mover)
        if found is not None or not (verdict := self._ask_second(position)):
            return found
        if verdict is not (Verdict.WIN if by_mover else Verdict.LOSS):
            return False
        return True if within is None else None  # The second solver knows no lengths.

    def _search(self, position: Position, within: int | None, *, by_mover: bool) -> bool | None:
        left = len(CELLS) if within is None else within
        if left < 0:
            return False
        if position.outcome:
            winner = position.turn if by_mover else position.turn.opponent
            return position.outcome.result is Result.win_for(winner)
        mover, other = _army(position.moves[-2::-2]), _army(position.moves[::-2])
        spent = np.zeros(1, np.int64)
        succeed, fail = at_a_glance(mover, other, by_mover, left, spent)
        if succeed and fail:
            succeed, fail = search(
                self._table, mover, other, by_mover, left, (NEVER, NEVER), spent, self._nodes
            )
        return None if succeed and fail else (succeed == 0) == by_mover

    def _ask_second(self, position: Position) -> Verdict | None:
        if not self._second:
            return None
        moves = " ".join(cell.name for cell in position.moves)
        answer = subprocess.check_output(self._second, input=f"{moves}\n", text=True).split()[0]
        return None if answer == "unknown" else Verdict(answer)


def _army(cells: tuple[Cell, ...]) -> Army:
    return reduce(placed, [1 << cell.index for cell in cells], (0, 0, 0, 0))
