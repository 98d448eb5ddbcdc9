"""Add puzzles to the collection until it has its quotas: `python -m bench.puzzles [--seed 1]`."""

import argparse

from tqdm import tqdm

from cpu.puzzles.collection import Kind, puzzles, write_puzzles
from cpu.puzzles.composer import Composer

QUOTAS = {
    **{(Kind.WIN, grade): 320 for grade in (1, 2, 3, 4)},
    **{(Kind.DEFENCE, grade): 110 for grade in (2, 3, 4)},
    (Kind.DEFENCE, 5): 40,
    **{(Kind.ENDGAME, grade): 70 for grade in (1, 2, 3, 4)},
    (Kind.ENDGAME, 5): 38,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    collection = list(puzzles().values())
    try:
        collection.extend(tqdm(Composer(parser.parse_args().seed).compose(QUOTAS, collection)))
    finally:  # A run that is interrupted keeps what it has found.
        write_puzzles(collection)
