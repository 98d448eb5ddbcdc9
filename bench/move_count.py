"""Counts the moves from the empty board with the engine's rule kernels, and times the count."""

import argparse
import shlex
import subprocess
import time
from typing import Annotated

import numpy as np
from numba import types
from numpy.typing import NDArray

from cpu.engine.bitboard import fours, threes, vacant
from cpu.engine.bits import count, lowest
from cpu.engine.jit import compile_pending, kernel

# A row for each ply: all moves, those that make four, and those that make three.
Counts = Annotated[NDArray[np.int64], types.int64[:, ::1]]


@kernel
def _count_from(counts: Counts, mine: int, theirs: int, ply: int) -> None:
    empty = vacant(mine, theirs)
    wins = fours(mine) & empty
    losses = threes(mine) & empty & ~wins
    counts[ply, 0] += count(empty)
    counts[ply, 1] += count(wins)
    counts[ply, 2] += count(losses)
    moves = empty & ~(wins | losses) if ply + 1 < len(counts) else 0
    while moves:
        _count_from(counts, theirs, mine | lowest(moves), ply + 1)
        moves &= moves - 1


def count_moves(plies: int) -> Counts:
    compile_pending()
    counts = np.zeros((plies, 3), np.int64)
    _count_from(counts, 0, 0, 0)
    return counts


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.move_count", description=__doc__)
    parser.add_argument("plies", type=int, choices=range(1, 8))
    parser.add_argument("--against", metavar="COMMAND", help="another program's count, to time")
    options = parser.parse_args(arguments)
    compile_pending()
    start = time.perf_counter()
    counts = count_moves(options.plies)
    seconds = time.perf_counter() - start
    for ply, row in enumerate(counts, start=1):
        print(ply, *row)
    print(f"{seconds:.3f} s")
    if options.against:
        start = time.perf_counter()
        subprocess.run(shlex.split(options.against), check=True)
        other = time.perf_counter() - start
        print(f"{other:.3f} s, so the engine counts {other / seconds:.2f} times as fast")


if __name__ == "__main__":
    main()
