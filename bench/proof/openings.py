"""Fills in or deepens the table of openings, on every core. It resumes where it stopped.

First every open row is estimated. With `--prove`, attempts at them then take turns, most of
them for the nearest to settled. A row is marked as proved once the checker has walked it.
"""

import argparse
import math
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from functools import partial
from pathlib import Path

from tqdm import tqdm

from bench.drafts import replacing
from bench.proof.attempts import Attempt
from bench.proof.first_moves import FIRST_MOVES, line
from cpu.engine.bitboard import stones_of
from cpu.engine.jit import compile_pending
from cpu.engine.network import shipped_weights
from cpu.engine.openings import DISTINCT_FIRST_MOVES, TABLE_FILE, Opening, read_table
from cpu.engine.scores import DRAW, chance_of
from cpu.engine.searcher import Limits, Searcher
from games.rules import Position, Result, Side
from games.rules.symmetry import shape

MEGABYTES = 512
MILLION = 10**6
SUREST_UNPROVED = 0.98

Row = tuple[Position, Opening]


def distinct_openings() -> list[Position]:
    firsts = [Position.after([name]) for name in DISTINCT_FIRST_MOVES]
    pairs = [first.play(cell) for first in firsts for cell in first.legal_moves()]
    return [*{shape(position): position for position in reversed(pairs)}.values()][::-1]


def estimate(nodes: int, position: Position) -> Row:
    searcher = Searcher(shipped_weights(), MEGABYTES)
    report = searcher.search(*stones_of(position), Limits(nodes=nodes))
    if FIRST_MOVES[position.moves[0]] is Result.BLUE:  # `bench.proof.check` walks every reply.
        return position, Opening(Result.BLUE, 1.0, report.nodes)
    chance = chance_of(report.score or DRAW)
    return position, Opening(None, min(SUREST_UNPROVED, max(1 - SUREST_UNPROVED, chance)), nodes)


def estimates(table: dict[Position, Opening], nodes: int, pool: Executor) -> Iterator[Row]:
    blank = Opening(None, 0.5, 0)
    rows = ((position, table.get(position, blank)) for position in distinct_openings())
    due = [position for position, row in rows if not row.result and row.nodes < nodes]
    yield from tqdm(pool.map(partial(estimate, nodes), due), "Estimating", len(due))


def proofs(
    shares: dict[Position, float],
    attempts: list[Attempt],
    until: float,
    pool: Executor,
    processes: int,
) -> Iterator[Attempt]:
    """Those that succeed. Each gets nodes in proportion to its share, and no turn after `until`."""
    turns: set[Future[Attempt]] = set()
    while True:
        yield from (attempt for attempt in attempts if attempt.walked)
        attempts = [attempt for attempt in attempts if not attempt.is_over]
        attempts.sort(key=lambda attempt: (attempt.nodes + 1) / shares[attempt.position])
        while attempts and len(turns) < processes and time.monotonic() < until:
            turns.add(pool.submit(attempts.pop(0).take_turn))
        if not turns:
            return
        done, turns = wait(turns, return_when=FIRST_COMPLETED)
        for turn in done:
            attempts.append(turn.result())
            print(turn.result(), flush=True)


def _proved(row: Opening, attempt: Attempt) -> Row:
    result, chance = Result.win_for(attempt.winner), float(attempt.winner is Side.BLUE)
    # Under a first move that wins, the engine's own effort is what ranks Red's replies.
    nodes = row.nodes if row.result else attempt.nodes
    return attempt.position, Opening(result, chance, nodes, attempt.first_move)


def _lacks_proof(winner: Side, row: Opening) -> bool:
    return not row.result or (
        winner is Side.BLUE and row.result is Result.BLUE and not row.third_stone
    )


def _share(winner: Side, row: Opening) -> float:
    """Only the root of the odds, since a short proof can hide behind an even estimate."""
    chance = row.blue_chance if winner is Side.BLUE else 1 - row.blue_chance
    return math.sqrt(chance / max(1 - chance, 1 - SUREST_UNPROVED))


def write_table(rows: Iterable[Row], path: Path) -> None:
    lines = (
        f"{' '.join(cell.name for cell in position.moves)} {row.result or 'estimate'} "
        f"{row.blue_chance:.3f} {row.nodes} {row.third_stone or ''}".rstrip()
        + "\n"
        for position, row in rows
    )
    with replacing(path) as file:
        file.write("".join(sorted(lines)).encode("ascii"))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.proof.openings", description=__doc__)
    parser.add_argument("--millions", type=float, default=10, help="of nodes for each estimate")
    parser.add_argument("--prove", type=Path, metavar="FOLDER", help="where attempts are kept")
    parser.add_argument("--winner", type=Side, default=Side.BLUE, help="blue (default) or red")
    parser.add_argument("--only", nargs="+", type=line, help="rows to prove, such as 'c4 d4'")
    parser.add_argument("--minutes", type=float, default=math.inf, help="for proving")
    parser.add_argument("--processes", type=int, default=os.cpu_count(), help="default: one a core")
    parser.add_argument("--table", type=Path, default=TABLE_FILE)
    options = parser.parse_args(arguments)
    if not set(options.only or ()) <= set(distinct_openings()):
        parser.error("--only takes lines as the table spells them")
    table = read_table(options.table) if options.table.exists() else {}
    compile_pending()

    def enter(rows: Iterable[Row]) -> None:
        for position, row in rows:
            table[position] = row
            write_table(table.items(), options.table)

    with ProcessPoolExecutor(options.processes) as pool:
        enter(estimates(table, int(options.millions * MILLION), pool))
        if options.prove:
            options.prove.mkdir(parents=True, exist_ok=True)
            chosen = [
                each for each in options.only or table if _lacks_proof(options.winner, table[each])
            ]
            shares = {each: _share(options.winner, table[each]) for each in chosen}
            attempts = [Attempt(each, options.winner, options.prove) for each in chosen]
            until = time.monotonic() + 60 * options.minutes
            walked = proofs(shares, attempts, until, pool, options.processes)
            enter(_proved(table[each.position], each) for each in walked)
    counts = Counter(row.result for row in table.values())
    print(
        f"{counts[Result.BLUE]} proved for Blue, {counts[Result.RED]} for Red, {counts[None]} open"
    )


if __name__ == "__main__":
    main()
