"""Prints random openings in which neither side is ahead, for matches between strong engines."""

import argparse
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from cpu.engine.bitboard import safe_moves, stones_of
from cpu.engine.network import shipped_weights
from cpu.engine.searcher import Limits, Searcher
from games.rules import CELLS, Position
from games.rules.symmetry import shape

STONES = (3, 4, 5, 6)
MEGABYTES = 16
# Nodes, and the most points that either side may lead by. The cheap searches weed out most.
# The last allows a chance from 40% to 60%.
SIEVES = ((3_000, 200), (30_000, 120), (300_000, 80), (1_500_000, 80))


def even_openings(random: Random) -> Iterator[Position]:
    """Of each length in turn, and no two the same up to symmetry."""
    searcher, seen = Searcher(shipped_weights(), MEGABYTES), set()
    for stones in cycle(STONES):
        while True:
            position = _random_opening(stones, random)
            if shape(position) not in seen and _is_even(searcher, position):
                break
        seen.add(shape(position))
        yield position


def _random_opening(stones: int, random: Random) -> Position:
    position = Position()
    for cell in random.sample(CELLS, stones):
        position = position if position.outcome else position.play(cell)
    return position


def _is_even(searcher: Searcher, position: Position) -> bool:
    mine, theirs = stones_of(position)
    if position.outcome or position.win_cells() or safe_moves(mine, theirs).bit_count() < 2:
        return False
    return all(
        abs(searcher.search(mine, theirs, Limits(nodes=nodes)).score or 0) <= most
        for nodes, most in SIEVES
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.even_openings", description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    for position in islice(even_openings(Random(options.seed)), options.count):
        print(*position.moves, flush=True)


if __name__ == "__main__":
    main()
