"""Trains the network by generations of self-play, on every core.

Each batch of games and each generation's weights are kept in a folder, so a run resumes where it
stopped, and a longer one builds on a shorter.
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from bench.drafts import replacing
from bench.proof.prover import QUICK_WIN_WEIGHTS_FILE
from bench.training import quick_wins, self_play
from bench.training.fitting import fit, initial_parameters
from bench.training.gradient import SampleFields
from cpu.engine import records
from cpu.engine.jit import compile_pending
from cpu.engine.network import WEIGHTS_FILE, Floats

GENERATIONS_REMEMBERED = 8
EPOCHS = 8


@dataclass(frozen=True, slots=True)
class Training:
    """The same settings give the same weights, however many processes play and however often."""

    folder: Path
    seed: int
    batches: int
    games_per_batch: int
    nodes: int
    for_proofs: bool

    def generation(self, number: int, parameters: Floats, pool: Executor) -> Floats:
        """The weights that are fitted after these have played."""
        result = self.folder / f"weights-{number}.npy"
        if not result.exists():
            played = pool.map(partial(self._play, number, parameters), range(self.batches))
            list(tqdm(played, total=self.batches, leave=False))
            samples = self._recent_samples(number)
            random = np.random.default_rng([self.seed, number])
            fitted, loss = fit(parameters, samples, EPOCHS, random)
            _save(result, fitted)
            print(f"Generation {number}: {len(samples):,} positions, loss {loss:.4f}", flush=True)
        return np.asarray(np.load(result))

    def _play(self, generation: int, parameters: Floats, batch: int) -> None:
        path = self.folder / f"games-{generation}-{batch}.npy"
        if not path.exists():
            seed = f"{self.seed} {generation} {batch}"
            play_games = (quick_wins if self.for_proofs else self_play).play_games
            _save(path, play_games(parameters, self.games_per_batch, self.nodes, seed))

    def _recent_samples(self, newest: int) -> NDArray[Any]:
        """Each position once, or the few openings would be learnt by heart, as certainties."""
        recent = range(newest + 1)[-GENERATIONS_REMEMBERED:]
        paths = sorted(path for each in recent for path in self.folder.glob(f"games-{each}-*.npy"))
        samples = np.concatenate([*map(np.load, paths)]).view(records.dtype_of(SampleFields))
        _, firsts = np.unique(samples[["mine", "theirs"]], return_index=True)
        return samples[firsts]


def _save(path: Path, array: NDArray[Any]) -> None:
    with replacing(path) as file:
        np.save(file, array)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.training", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--generations", type=int, default=8)
    parser.add_argument("--batches", type=int, default=40, help="a generation")
    parser.add_argument("--games-per-batch", type=int, default=2000)
    parser.add_argument("--nodes", type=int, default=6000, help="a move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--from-scratch", action="store_true", help="not from the shipped weights")
    parser.add_argument("--for-proofs", action="store_true", help="the prover's network instead")
    parser.add_argument("--processes", type=int, help="default: one a core")
    options = parser.parse_args(arguments)
    options.folder.mkdir(parents=True, exist_ok=True)
    sizes = options.batches, options.games_per_batch, options.nodes
    training = Training(options.folder, options.seed, *sizes, for_proofs=options.for_proofs)
    shipped = QUICK_WIN_WEIGHTS_FILE if options.for_proofs else WEIGHTS_FILE
    random = np.random.default_rng(options.seed)
    parameters = initial_parameters(random) if options.from_scratch else np.load(shipped)
    compile_pending()
    with ProcessPoolExecutor(options.processes) as pool:
        for number in range(options.generations):
            parameters = training.generation(number, parameters, pool)


if __name__ == "__main__":
    main()
