"""Telling whether two boards are so alike that advice on the one is advice on the other."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache

from games.rules.cells import CELLS, Cell
from games.rules.position import Position
from games.rules.symmetry import images

# A board as a number: a bit for each of Blue's stones, and above those one for each of Red's.
Stones = int

LEAST_SHARED = 4  # Fewer stones than this are an opening that anyone may reach.
LEAST_SHARE = Fraction(2, 3)  # Of the stones that stand on either board.
# With fewer in common, two boards that have parted ways are just two games with one opening.
LEAST_SHARED_IF_PARTED = 8


def stones_after(names: Sequence[str]) -> Stones:
    return sum(
        1 << (Cell.named(name).index + ply % 2 * len(CELLS)) for ply, name in enumerate(names)
    )


def disguises(position: Position) -> list[Stones]:
    """The board in each orientation, with its own colours and with the two exchanged."""
    found = []
    for image in images(position):
        blue, red = (sum(1 << n for n, at in enumerate(image) if at == side) for side in "BR")
        found += [blue | red << len(CELLS), red | blue << len(CELLS)]
    return found


def may_be_alike(one: Stones, unions: Iterable[Stones]) -> list[int]:
    """The indexes of the unions that may hold all the stones of a board that is like it."""
    least = max(LEAST_SHARED, _least_share_of(one.bit_count()))
    return [index for index, each in enumerate(unions) if (one & each).bit_count() >= least]


def are_alike(one: Stones, other: Stones) -> bool:
    shared = one & other
    count = shared.bit_count()
    return (
        count >= LEAST_SHARED
        and (count >= LEAST_SHARED_IF_PARTED or shared in (one, other))
        and count >= _least_share_of((one | other).bit_count())
    )


@cache
def _least_share_of(stones: int) -> int:
    return math.ceil(LEAST_SHARE * stones)
