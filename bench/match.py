"""Plays two UGI engines against each other, each opening with both colours."""

import argparse
import re
import sys
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from queue import SimpleQueue
from statistics import fmean

from tqdm import tqdm

from bench.sequential import SequentialTest
from bench.tally import Tally
from cpu.ugi.client import Engine, EngineError
from games.rules import Position, Result, Side


class Contestant(Engine):
    """Counts what it has used: seconds for each move, and the nodes that it reported."""

    def __init__(self, command: str) -> None:
        super().__init__(command)
        self.move_times: list[float] = []
        self.nodes = 0
        self.is_out_of_time = False
        self._seconds_in_game = 0.0

    def new_game(self, timeout: float | None = None) -> None:
        super().new_game(timeout)
        self.is_out_of_time, self._seconds_in_game = False, 0.0

    def set_option(self, name: str, value: str) -> None:
        self._tell(f"setoption name {name} value {value}")

    def play(self, position: Position, limit: str, timeout: float | None = None) -> Position:
        """The limit may also be `clock MS`, which has to last the game."""
        clock = re.fullmatch(r"clock (\d+)", limit)
        if clock:
            left = round(int(clock[1]) - 1000 * self._seconds_in_game)
            limit = f"p1time {left} p2time {left} p1inc 0 p2inc 0"
        start = time.perf_counter()
        played = super().play(position, limit, timeout)
        self.move_times.append(time.perf_counter() - start)
        self._seconds_in_game += self.move_times[-1]
        self.is_out_of_time = clock is not None and 1000 * self._seconds_in_game > int(clock[1])
        self.nodes += self.reported("nodes") or 0
        return played


Opponents = tuple[Contestant, Contestant]


@contextmanager
def running(command: str, options: Iterable[str] = (), copy: int = 0) -> Iterator[Contestant]:
    """Start an engine and set its options, each given as `NAME=VALUE`.

    If it has a `Seed`, the copy's number is added to that, or all copies would play alike.
    """
    with closing(Contestant(command)) as engine:
        greeting = engine.ask("ugi", until="ugiok")
        settings = [option.partition("=")[::2] for option in options]
        if copy and ["option", "name", "Seed"] in (words[:3] for words in greeting):
            seed = {name.lower(): value for name, value in settings}.get("seed", "0")
            settings += [("Seed", str(int(seed) + copy))] if seed.isdecimal() else []
        for name, value in settings:
            engine.set_option(name, value)
        engine.wait_until_ready()
        yield engine


def play_match(
    boards: Sequence[Opponents], openings: Iterable[Position], limits: Sequence[str]
) -> Generator[list[float], None, None]:
    """Yield the first engine's points in each pair of games, which goes to the next free board.

    They come in the openings' order, or a match that is cut short would favour quick games.
    """
    free: SimpleQueue[Opponents] = SimpleQueue()
    for board in boards:
        free.put(board)

    def points(opening: Position) -> list[float]:
        board = free.get()
        try:
            seats = [*zip(board, limits, strict=True)]
            return [_play_game(seats, side, opening) for side in Side]
        finally:
            free.put(board)

    pool = ThreadPoolExecutor(len(boards))
    try:
        yield from pool.map(points, openings)
    finally:
        # A game still in play ends when its engines do.
        pool.shutdown(wait=False, cancel_futures=True)


def _play_game(seats: Sequence[tuple[Contestant, str]], side: Side, position: Position) -> float:
    """The points of the first seat, which has that side."""
    for engine, _ in seats:
        engine.new_game()
    while not position.outcome:
        engine, limit = seats[position.turn is not side]
        mover, position = position.turn, engine.play(position, limit)
        if engine.is_out_of_time:
            return float(mover is not side)
    result = position.outcome.result
    return 0.5 if result is Result.DRAW else float(result is Result.win_for(side))


def usage_of(*copies: Contestant) -> str:
    """What one engine used, over all the processes that ran it."""
    times = [seconds for engine in copies for seconds in engine.move_times]
    seconds, nodes = sum(times), sum(engine.nodes for engine in copies)
    return (
        f"{copies[0].command}: {seconds:.0f} s over {len(times):,} moves, "
        f"slowest {max(times, default=0):.3f} s, "
        f"{nodes / seconds if seconds else 0:,.0f} nodes/s"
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


def _parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.match", description=__doc__)
    for seat in ("first", "second"):
        parser.add_argument(seat, help="the command that starts an engine")
        parser.add_argument(f"--{seat}-option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument(
        "--go",
        default="movetime 100",
        help="the limit of a move, or 'clock MS' for a whole game (default: %(default)s)",
    )
    parser.add_argument("--second-go", help="another limit for the second engine")
    parser.add_argument(
        "--sequential",
        type=float,
        nargs=2,
        metavar=("WORSE", "BETTER"),
        help="stop once it is clear which of these two is the first engine's lead in Elo",
    )
    parser.add_argument(
        "--openings",
        type=read_openings,
        default=[Position()],
        help="a file with the moves of one opening a line (default: the empty board)",
    )
    parser.add_argument("--pairs", type=int, help="pairs of games (default: one an opening)")
    parser.add_argument(
        "--concurrency",
        type=int,
        default=1,
        metavar="N",
        help="games at a time, each between its own two processes (default: %(default)s)",
    )
    options = parser.parse_args(arguments)
    if options.pairs is None:
        options.pairs = len(options.openings)
    if min(options.pairs, options.concurrency) < 1:
        parser.error("--pairs and --concurrency must be at least 1")
    if options.sequential and options.sequential[0] >= options.sequential[1]:
        parser.error("--sequential takes the lower lead first")
    return options


def main(arguments: list[str] | None = None) -> None:
    options = _parse(arguments)
    limits = options.go, options.second_go or options.go
    tally, test = Tally(), options.sequential and SequentialTest(*options.sequential)
    try:
        with ExitStack() as stack:
            boards = [
                (
                    stack.enter_context(running(options.first, options.first_option, copy)),
                    stack.enter_context(running(options.second, options.second_option, copy)),
                )
                for copy in range(min(options.concurrency, options.pairs))
            ]
            openings = islice(cycle(options.openings), options.pairs)
            pairs = stack.enter_context(closing(play_match(boards, openings, limits)))
            for pair in (progress := tqdm(pairs, total=options.pairs, unit="pair")):
                for points in pair:
                    tally.add(points)
                progress.set_postfix_str(f"{tally.score:.1%}", refresh=False)
                if test:
                    test.add(fmean(pair))
                    if test.verdict is not None:
                        break
    except EngineError as error:
        sys.exit(str(error))
    print(tally, *(usage_of(*copies) for copies in zip(*boards, strict=True)), sep="\n")
    if test:
        print(test)


if __name__ == "__main__":
    main()
