"""Shows how much of a game its review proves, and how long that takes.

The games are between rungs that do not use the network, so every engine reviews the same ones.
"""

import argparse
import time
from random import Random
from statistics import fmean

from cpu.engine.player import Player
from cpu.findings import Findings
from cpu.study.judge import Judge
from cpu.study.review import review_game
from cpu.verdicts import Verdict
from games.rules import Position

RUNGS = (4, 5, 6)


def play(engine: Player, random: Random) -> Position:
    position, rungs = Position(), random.choices(RUNGS, k=2)
    while not position.outcome:
        rung = rungs[len(position.moves) % 2]
        position = position.play(engine.choose(position, rung, random.getrandbits(31)))
    return position


def foreseen(findings: Findings, *also: Verdict) -> int:
    """For how many plies before the end the result stands proved, or one of the other verdicts."""
    *earlier, result = (each.verdict for each in findings.evaluations)
    others = (plies for plies, each in enumerate(reversed(earlier)) if each not in (result, *also))
    return next(others, len(earlier))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.reviews", description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    options = parser.parse_args(arguments)
    engine, random = Player(), Random(1)
    games = [play(engine, random) for _ in range(options.games)]
    began = time.process_time()
    reviews = [review_game(Judge(engine), game, lambda _done: None) for game in games]
    seconds = (time.process_time() - began) / len(games)
    unproved = (sum(each.verdict is Verdict.OPEN for each in r.evaluations) for r in reviews)
    at_best = fmean(foreseen(review, Verdict.OPEN) for review in reviews)
    print(
        f"A game has {fmean(len(game.moves) for game in games):.1f} plies. Its review takes "
        f"{seconds:.3f} s, proves the result {fmean(map(foreseen, reviews)):.2f} plies before the "
        f"end, and leaves {fmean(unproved):.2f} positions unproved. "
        f"Before {at_best:.2f} plies, another result is proved."
    )


if __name__ == "__main__":
    main()
