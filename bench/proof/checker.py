"""Checks that a strategy wins against every defence. It knows only the plain rules."""

from collections.abc import Callable, Iterator
from itertools import permutations, product
from random import Random

from games.rules import CELLS, Cell, Position, Result, Side

Strategy = Callable[[Position], Cell]
Shape = tuple[int, int]  # Each side's stones, one bit a cell.


class RefutedError(Exception):
    """A game in which a side followed the strategy and did not win."""

    def __init__(self, position: Position, side: Side = Side.BLUE) -> None:
        super().__init__(position, side)  # So that it can be sent from one process to another.

    def __str__(self) -> str:
        position, side = self.args
        return f"{side.title()} does not win {' '.join(cell.name for cell in position.moves)}"


def _symmetries() -> list[list[int]]:
    """Every way to reorder the three cube coordinates of a hexagon, negated or not.

    Each is given as the bit to which it sends each cell.
    """
    cubes = {cell: (cell.q, cell.r, -cell.q - cell.r) for cell in CELLS}
    at = {cube[:2]: cell for cell, cube in cubes.items()}
    return [
        [1 << at[sign * cube[first], sign * cube[second]].index for cube in cubes.values()]
        for (first, second), sign in product(permutations(range(3), 2), (1, -1))
    ]


SYMMETRIES = _symmetries()


def shape_of(position: Position) -> Shape:
    """The same for positions that differ only by a symmetry or by the order of the moves."""
    indexes = [cell.index for cell in position.moves]
    blue, red = indexes[::2], indexes[1::2]
    return min(
        (sum(map(bits.__getitem__, blue)), sum(map(bits.__getitem__, red))) for bits in SYMMETRIES
    )


def every_game(strategy: Strategy, position: Position, won: set[Shape]) -> Iterator[Position]:
    """Yield the end of each game that the defender can steer into, with the strategy to move.

    Every legal reply is played, even one that makes three or ignores a threat. A shape that
    the side to move has already lost from, as collected in `won`, is not walked again.
    """
    side = position.turn
    position = position.play(strategy(position))
    if _is_won(position, side):
        yield position
    elif (shape := shape_of(position)) not in won:
        for after in map(position.play, position.legal_moves()):
            yield from [after] if _is_won(after, side) else every_game(strategy, after, won)
        won.add(shape)


def every_defence(strategy: Strategy, position: Position, won: set[Shape]) -> Iterator[Position]:
    """As `every_game`, but far quicker, as a threat is met only by a block or a four.

    Any other reply makes three or leaves the four to be made, so the rules alone refute it.
    """
    side = position.turn
    position = position.play(strategy(position))
    if _is_won(position, side):
        yield position
        return
    threats = position.threat_cells()
    shape = None if threats else shape_of(position)
    if shape in won:
        return
    replies = position.win_cells() + threats if threats else position.legal_moves()
    for after in map(position.play, replies):
        yield from [after] if _is_won(after, side) else every_defence(strategy, after, won)
    if shape:
        won.add(shape)


def sample_game(blue: Strategy, random: Random) -> Position:
    """One game against a Red that plays at random, but blocks and avoids three where it can."""
    position = Position()
    while not _is_won(position, Side.BLUE):
        position = position.play(blue(position))
        if replies := position.legal_moves():
            random.shuffle(replies)
            position = max(map(position.play, replies), key=_survival)
    return position


def _survival(position: Position) -> tuple[bool, bool]:
    lost = position.outcome is not None and position.outcome.result is Result.BLUE
    return not lost, not position.win_cells()


def _is_won(position: Position, side: Side) -> bool:
    if position.outcome and position.outcome.result is not Result.win_for(side):
        raise RefutedError(position, side)
    return position.outcome is not None
