"""Fits the constants of the evidence of engine use, or measures them on other simulated sites.

`fit` rewrites `cpu/evidence/constants.json`. `check` prints who is flagged, and how soon.
"""

import argparse
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from bench.evidence.fitting import fit
from bench.evidence.games import Pool
from bench.evidence.site import CHEATS, Kind, Subject, run
from cpu.evidence import odds, timing

SEEDS = {"fit": 1, "check": 2}
SOON = 10  # Games.
UNDERRATED_BY = 400  # Points. A site's scale is its own, so its 1500 may be far stronger than ours.


def games_to_flag(subject: Subject, *, timed: bool, underrated_by: int = 0) -> float:
    """Counted from a cheat's first with the engine. Infinite, if the flag never comes."""
    constants = odds.shipped_constants()
    games = (
        odds.Performance(replace(rating, value=rating.value - underrated_by), problems)
        for rating, problems in subject.performances
    )
    after = odds.flagged_after(
        odds.log_odds(games, constants),
        constants.threshold,
        lambda games: timed and timing.is_flat(subject.thoughts[:games]),
    )
    return after - subject.honest_games if after and after > subject.honest_games else math.inf


def tables(subjects: Sequence[Subject]) -> Iterator[str]:
    """In Markdown."""
    kinds = {kind: [each for each in subjects if each.kind is kind] for kind in Kind}
    yield f"| Cheat | Judged by | Flagged within {SOON} games | Games to flag half | And 9 in 10 |"
    yield "|---" * 5 + "|"
    for kind, most in CHEATS.items():
        for name, timed in [("Moves", False), ("Moves and times", True)]:
            needed = sorted(games_to_flag(each, timed=timed) for each in kinds[kind])
            soon = f"{sum(games <= SOON for games in needed)} of {len(needed)}"
            half, nearly_all = (needed[math.ceil(share * len(needed)) - 1] for share in (0.5, 0.9))
            spans = [games if games <= most else f"Over {most}" for games in (half, nearly_all)]
            yield f"| {kind} | {name} | {soon} | {spans[0]} | {spans[1]} |"
    yield ""
    yield f"| Honest player | Flagged by moves | With times | If rated {UNDERRATED_BY} too low |"
    yield "|---" * 4 + "|"
    for kind in (kind for kind in Kind if kind not in CHEATS):
        ways = [(False, 0), (True, 0), (True, UNDERRATED_BY)]
        counts = [
            sum(
                games_to_flag(each, timed=timed, underrated_by=by) < math.inf
                for each in kinds[kind]
            )
            for timed, by in ways
        ]
        yield f"| {kind} | {' | '.join(f'{count} of {len(kinds[kind]):,}' for count in counts)} |"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.evidence", description=__doc__)
    parser.add_argument("job", choices=SEEDS)
    parser.add_argument("--seed", type=int, help="default: 1 to fit, and 2 to check")
    parser.add_argument("--sites", type=int, default=4, help="default: %(default)s")
    parser.add_argument(
        "--pool", type=int, default=30, help="games for a pairing (default: %(default)s)"
    )
    parser.add_argument(
        "--log",
        type=Path,
        default=Path("evidence.jsonl"),
        help="keeps each game, so that a run can be resumed (default: %(default)s)",
    )
    options = parser.parse_args(arguments)
    if min(options.sites, options.pool) < 1:
        parser.error("--sites and --pool must be at least 1")
    seed = SEEDS[options.job] if options.seed is None else options.seed
    pool = Pool(seed, options.pool, options.log)
    subjects = [subject for number in range(options.sites) for subject in run(pool, number)]
    if options.job == "fit":
        text = msgspec.json.format(msgspec.json.encode(fit(subjects)), indent=2).decode()
        odds.CONSTANTS_FILE.write_text(text + "\n", encoding="utf-8")
        print(text)
    else:
        print(*tables(subjects), sep="\n")
    print(f"{len(pool.drawn):,} games were played and judged.")


if __name__ == "__main__":
    main()
