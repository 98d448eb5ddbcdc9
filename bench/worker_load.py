"""Plays many moves with one Player, as a worker does, and reports time, memory and compiling."""

import argparse
import time
from collections import defaultdict
from itertools import cycle
from random import Random

import psutil
from numba.core import event
from tqdm import trange

from cpu.engine.player import Player
from cpu.engine.table import MEGABYTE
from cpu.engine.warmup import warm_up
from games.levels import Level
from games.rules import CELLS, Position

OPENING_STONES = 2  # Random ones, so that games leave the book.


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.worker_load", description=__doc__)
    parser.add_argument("--moves", type=int, default=1000)
    options = parser.parse_args(arguments)
    warm_up(lambda: print("Compiling the engine."))
    player, random, process = Player(), Random(1), psutil.Process()
    # Half of the moves are Advanced's, against each level in turn.
    opponents = cycle(Level)
    position, opponent = Position(), Level.NOVICE
    slowest: dict[Level, float] = defaultdict(float)
    peak = 0
    with event.install_recorder("numba:compile") as compiles:
        for seed in trange(options.moves, unit="move"):
            if position.outcome or not position.moves:
                position = Position.after(
                    cell.name for cell in random.sample(CELLS, OPENING_STONES)
                )
                opponent = next(opponents)
            level = opponent if len(position.moves) % 2 else Level.ADVANCED
            start = time.perf_counter()
            position = position.play(player.choose(position, level, seed))
            slowest[level] = max(slowest[level], time.perf_counter() - start)
            peak = max(peak, process.memory_info().rss)
    for level, seconds in slowest.items():
        print(f"Slowest {level} move: {seconds:.3f} s")
    print(f"Peak resident memory: {peak / MEGABYTE:.0f} MB")
    print(f"Compiler events: {len(compiles.buffer)}")


if __name__ == "__main__":
    main()
