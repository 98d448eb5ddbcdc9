"""Plays two UGI engines against each other, each opening with both colours."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

from tqdm import tqdm

from bench.tally import Tally
from bench.ugi_client import Engine, EngineError, running
from games.rules import Position, Result, Side


def play_match(
    first: Engine, second: Engine, openings: Iterable[Position], limit: str
) -> Iterator[float]:
    """Yield the first engine's points in each game."""
    for opening in openings:
        for side in Side:
            result = _play_game({side: first, side.opponent: second}, opening, limit)
            yield 0.5 if result is Result.DRAW else float(result is Result.win_for(side))


def _play_game(engines: dict[Side, Engine], position: Position, limit: str) -> Result | None:
    for engine in engines.values():
        engine.new_game()
    while not position.outcome:
        position = engines[position.turn].play(position, limit)
    return position.outcome.result


def usage_of(engine: Engine) -> str:
    seconds = sum(engine.move_times)
    return (
        f"{engine.command}: {seconds:.0f} s over {len(engine.move_times):,} moves, "
        f"slowest {max(engine.move_times, default=0):.3f} s, "
        f"{engine.nodes / seconds if seconds else 0:,.0f} nodes/s"
    )


def read_openings(name: str) -> list[Position]:
    try:
        lines = Path(name).read_text(encoding="utf-8-sig").lower().splitlines()
        openings = [Position.after(line.split()) for line in lines if line.strip()]
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    if not openings:
        raise argparse.ArgumentTypeError(f"{name} holds no opening")
    return openings


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.match", description=__doc__)
    for seat in ("first", "second"):
        parser.add_argument(seat, help="the command that starts an engine")
        parser.add_argument(f"--{seat}-option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--go", default="movetime 100", help="the limit (default: %(default)s)")
    parser.add_argument(
        "--openings",
        type=read_openings,
        default=[Position()],
        help="a file with the moves of one opening a line (default: the empty board)",
    )
    parser.add_argument("--pairs", type=int, help="pairs of games (default: one an opening)")
    options = parser.parse_args(arguments)
    pairs = len(options.openings) if options.pairs is None else options.pairs
    if pairs < 1:
        parser.error("--pairs must be at least 1")

    tally = Tally()
    try:
        with (
            running(options.first, options.first_option) as first,
            running(options.second, options.second_option) as second,
        ):
            games = play_match(first, second, islice(cycle(options.openings), pairs), options.go)
            for points in (progress := tqdm(games, total=2 * pairs, unit="game")):
                tally.add(points)
                progress.set_postfix_str(f"{tally.score:.1%}", refresh=False)
    except EngineError as error:
        sys.exit(str(error))
    print(tally, usage_of(first), usage_of(second), sep="\n")


if __name__ == "__main__":
    main()
