"""Trains the network from random weights, by generations of self-play."""

import argparse
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bench.training.fitting import fit, initial_parameters
from bench.training.gradient import SampleFields, Samples
from bench.training.self_play import play_games
from cpu.engine import records
from cpu.engine.jit import compile_pending
from cpu.engine.network import WEIGHTS_FILE, Floats

# Batches of games, and nodes a move. Early networks are not worth a long search.
GENERATIONS = (
    (6, 1_000),
    (8, 2_000),
    (10, 4_000),
    (16, 6_000),
    (24, 8_000),
    (40, 12_000),
    (50, 16_000),
    (50, 20_000),
)
GAMES_PER_BATCH = 500
GENERATIONS_REMEMBERED = 4
EPOCHS = 8


def train(seed: int, games_per_batch: int, processes: int | None) -> Floats:
    """The same seed gives the same weights, however many processes play."""
    compile_pending()
    random = np.random.default_rng(seed)
    parameters = initial_parameters(random)
    recent: deque[Samples] = deque(maxlen=GENERATIONS_REMEMBERED)
    layout = records.dtype_of(SampleFields)
    with ProcessPoolExecutor(processes) as pool:
        for batches, nodes in GENERATIONS:
            seeds = random.integers(2**32, size=batches).tolist()
            played = pool.map(partial(play_games, parameters, games_per_batch, nodes), seeds)
            recent.append(np.concatenate([*tqdm(played, total=batches, leave=False)]))
            samples = np.concatenate(recent).view(layout)
            parameters, loss = fit(parameters, samples, EPOCHS, random)
            print(f"{nodes:,} nodes a move: {len(recent[-1]):,} positions, loss {loss:.4f}")
    return parameters


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games-per-batch", type=int, default=GAMES_PER_BATCH)
    parser.add_argument("--processes", type=int, help="default: one a core")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args(arguments)
    np.save(options.output, train(options.seed, options.games_per_batch, options.processes))


if __name__ == "__main__":
    main()
