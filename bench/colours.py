"""Fits Blue's advantage to games between the rungs, or checks the default on a simulated site.

`fit` runs a site on which all alternate, refits it as an operator would, and repeats that.
`check` has some members of each rung take Blue whenever they can, and compares them with the rest.
"""

import argparse
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from accounts.advantage import DEFAULT, LONGEST_LEAD, fit
from bench.simulation.games import Stock, blue_score
from bench.simulation.site import Member, Site
from games.levels import RUNGS, TOP_RUNG

SEEDS = {"fit": 1, "check": 3}
MEMBERS_A_RUNG = 30
ALWAYS_BLUE_A_RUNG = 6
REFITS = 4


class Trial(NamedTuple):
    advantage: int
    limits_lead: bool
    last_rounds: int | None = None  # If they insist on Blue only in so many.


TRIALS = {
    "The term alone": Trial(DEFAULT, limits_lead=False),
    "The term and the limit": Trial(DEFAULT, limits_lead=True),
    "Both, just after a run of Blue": Trial(DEFAULT, limits_lead=True, last_rounds=LONGEST_LEAD),
}


def new_site(stock: Stock, advantage: int, number: int = 0) -> Site:
    members = [Member(rung) for rung in RUNGS for _ in range(MEMBERS_A_RUNG)]
    random = Random(f"{stock.seed} {number}")
    return Site(
        members, advantage, lambda blue, red: stock.draw(blue.rung, red.rung, random), random
    )


def fits(stock: Stock, rounds: int) -> Iterator[int]:
    """Advanced's games are left out. It all but always wins as Blue, which no number describes."""
    advantage = 0
    for _ in range(REFITS):
        games = new_site(stock, advantage).rounds(rounds)
        advantage = fit([g.rated for g in games if TOP_RUNG not in (g.blue.rung, g.red.rung)])
        yield advantage


def gains(stock: Stock, trial: Trial, rounds: int, number: int) -> list[float]:
    """By rung, how far those who insist on Blue end above the others on one site, on average."""
    site = new_site(stock, trial.advantage, number)
    site.limits_lead = trial.limits_lead
    by_rung = [[member for member in site.members if member.rung == rung] for rung in RUNGS]
    insisting = min(rounds, trial.last_rounds or rounds)
    list(site.rounds(rounds - insisting))
    for members in by_rung:
        for member in members[:ALWAYS_BLUE_A_RUNG]:
            member.always_blue = True
    list(site.rounds(insisting))
    ratings = [[member.rating.value for member in members] for members in by_rung]
    return [fmean(each[:ALWAYS_BLUE_A_RUNG]) - fmean(each[ALWAYS_BLUE_A_RUNG:]) for each in ratings]


def table(stock: Stock, rounds: int, sites: int) -> Iterator[str]:
    """In Markdown. The error is the largest standard error of a rung's mean over the sites."""
    yield f"| Rung | {' | '.join(map(str, RUNGS))} | Error |"
    yield "|---" * (len(RUNGS) + 2) + "|"
    for name, trial in TRIALS.items():
        by_rung = list(zip(*(gains(stock, trial, rounds, n) for n in range(sites)), strict=True))
        means = " | ".join(f"{round(fmean(each)):+}" for each in by_rung)
        yield f"| {name} | {means} | {max(map(stdev, by_rung)) / sqrt(sites):.0f} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.colours", description=__doc__)
    parser.add_argument("job", choices=SEEDS)
    parser.add_argument("--seed", type=int, help="default: 1 to fit, and 3 to check")
    parser.add_argument("--rounds", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--sites", type=int, default=30, help="to check (default: %(default)s)")
    parser.add_argument(
        "--stock", type=int, default=100, help="games for a pairing of rungs (default: %(default)s)"
    )
    parser.add_argument(
        "--log",
        type=Path,
        default=Path("colours.jsonl"),
        help="keeps each game, so that a run can be resumed (default: %(default)s)",
    )
    options = parser.parse_args(arguments)
    if min(options.rounds, options.stock, options.sites - 1) < 1:
        parser.error("--rounds and --stock must be at least 1, and --sites at least 2")
    seed = SEEDS[options.job] if options.seed is None else options.seed
    stock = Stock(seed, options.stock, options.log)
    if options.job == "fit":
        print(*fits(stock, options.rounds), sep="\n")
    else:
        print(*table(stock, options.rounds, options.sites), sep="\n")
    score = fmean(map(blue_score, stock.drawn.values()))
    print(f"Blue scored {score:.1%} in the {len(stock.drawn):,} games that were played.")


if __name__ == "__main__":
    main()
