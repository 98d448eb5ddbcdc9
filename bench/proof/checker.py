"""Checks that a strategy wins for Blue against every defence. It knows only the plain rules."""

from collections.abc import Callable, Iterator
from itertools import permutations, product
from random import Random

from games.rules import CELLS, Cell, Position, Result

Strategy = Callable[[Position], Cell]
Shape = tuple[tuple[Cell, ...], ...]


class RefutedError(Exception):
    """A game in which Blue followed the strategy and did not win."""

    def __init__(self, position: Position) -> None:
        super().__init__(f"Blue does not win {' '.join(cell.name for cell in position.moves)}")


def _symmetries() -> list[dict[Cell, Cell]]:
    """Every way to reorder the three cube coordinates of a hexagon, negated or not."""
    cubes = {cell: (cell.q, cell.r, -cell.q - cell.r) for cell in CELLS}
    at = {cube[:2]: cell for cell, cube in cubes.items()}
    return [
        {cell: at[sign * cube[first], sign * cube[second]] for cell, cube in cubes.items()}
        for (first, second), sign in product(permutations(range(3), 2), (1, -1))
    ]


SYMMETRIES = _symmetries()


def shape_of(position: Position) -> Shape:
    """The same for positions that differ only by a symmetry or by the order of the moves."""
    sides = position.moves[::2], position.moves[1::2]
    return min(
        tuple(tuple(sorted(symmetry[cell] for cell in stones)) for stones in sides)
        for symmetry in SYMMETRIES
    )


def every_game(blue: Strategy, position: Position, won: set[Shape]) -> Iterator[Position]:
    """Yield the end of each game that Red can steer into, from a position with Blue to move.

    Every legal reply is played, even one that makes three or ignores a threat. A shape that
    Red has already lost from, as collected in `won`, is not walked again.
    """
    position = position.play(blue(position))
    if _is_won(position):
        yield position
    elif (shape := shape_of(position)) not in won:
        for after in map(position.play, position.legal_moves()):
            yield from [after] if _is_won(after) else every_game(blue, after, won)
        won.add(shape)


def sample_game(blue: Strategy, random: Random) -> Position:
    """One game against a Red that plays at random, but blocks and avoids three where it can."""
    position = Position()
    while not _is_won(position):
        position = position.play(blue(position))
        if replies := position.legal_moves():
            random.shuffle(replies)
            position = max(map(position.play, replies), key=_survival)
    return position


def _survival(position: Position) -> tuple[bool, bool]:
    lost = position.outcome is not None and position.outcome.result is Result.BLUE
    return not lost, not position.win_cells()


def _is_won(position: Position) -> bool:
    if position.outcome and position.outcome.result is not Result.BLUE:
        raise RefutedError(position)
    return position.outcome is not None
