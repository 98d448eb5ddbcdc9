"""Numbering positions, so that all orientations and move orders of one have one number.

The numbers are stored, so a change to them or to `DEPTH` needs a migration that empties the index.
"""

from collections.abc import Iterator, Sequence
from math import comb

from games.rules import CELLS, Cell
from games.rules.symmetry import SYMMETRIES

DEPTH = 12  # The most stones in an indexed position. With 14, a key would not fit 64 bits.

Symmetry = tuple[int, ...]  # Where each cell goes, by index.
Step = tuple[int, int | None]

# An image is a position in one orientation: a bit for each blue stone, and above those each red.
_BITS = [
    {cell.name: [1 << way[cell.index] + shift for way in SYMMETRIES] for cell in CELLS}
    for shift in (0, len(CELLS))
]


def key(moves: Sequence[str]) -> int:
    """Of the position after these moves. No other position has the same."""
    *_earlier, images = _images(moves)
    return _number(min(images))


def steps(moves: Sequence[str]) -> list[Step]:
    """The key of each of a game's first positions, with the move that followed, if any did.

    A move is the index of its cell in the position's standard orientation.
    """
    following = [*(Cell.named(name).index for name in moves[: DEPTH + 1]), None]
    found = []
    for images, cell in zip(_images(moves[:DEPTH]), following, strict=False):
        move = None if cell is None else min(way[cell] for way in _to_least(images))
        found.append((_number(min(images)), move))
    return found


def to_standard(moves: Sequence[str]) -> list[Symmetry]:
    """The ways to turn a position to its standard orientation: several, if it is symmetric."""
    *_earlier, images = _images(moves)
    return _to_least(images)


def _images(moves: Sequence[str]) -> Iterator[list[int]]:
    """All twelve, of the empty board and then after each move."""
    yield (images := [0] * len(SYMMETRIES))
    for ply, name in enumerate(moves):
        yield (images := list(map(int.__or__, images, _BITS[ply % 2][name])))


def _to_least(images: list[int]) -> list[Symmetry]:
    least = min(images)
    return [way for way, image in zip(SYMMETRIES, images, strict=True) if image == least]


def _number(image: int) -> int:
    """Its place among the sets of as many bits, by the combinatorial number system."""
    place, stones = 0, image.bit_count()
    for left in range(stones, 0, -1):
        highest = image.bit_length() - 1
        place += comb(highest, left)
        image ^= 1 << highest
    return place * (len(CELLS) + 1) + stones
