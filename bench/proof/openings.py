"""Fills in or deepens the table of openings, a row to each core. It resumes where it stopped."""

import argparse
import math
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from multiprocessing.pool import Pool
from pathlib import Path

from tqdm import tqdm

from bench.proof.checker import RefutedError, Shape, Strategy, every_defence, shape_of
from bench.proof.first_moves import FIRST_MOVES
from bench.proof.prover import Prover, Question
from cpu.engine.bitboard import stones_of
from cpu.engine.geometry import cell_of
from cpu.engine.jit import compile_pending
from cpu.engine.network import shipped_weights
from cpu.engine.openings import (
    DISTINCT_FIRST_MOVES,
    SUREST_ESTIMATE,
    TABLE_FILE,
    Opening,
    read_table,
)
from cpu.engine.scores import POINTS_PER_LOGIT
from cpu.engine.searcher import Limits, Searcher
from games.rules import Cell, Position, Result, Side
from games.rules.symmetry import shape

MEGABYTES = 128
MILLION = 10**6
WORTH_PROVING = 0.8  # The chance, for either side, from which the prover is tried.
# The chances of a row whose proof is found but not yet walked.
UNWALKED = {SUREST_ESTIMATE: Side.BLUE, round(1 - SUREST_ESTIMATE, 3): Side.RED}
SUREST_UNPROVED = 0.98

Row = tuple[Position, Opening]


def distinct_openings() -> list[Position]:
    firsts = [Position.after([name]) for name in DISTINCT_FIRST_MOVES]
    pairs = [first.play(cell) for first in firsts for cell in first.legal_moves()]
    return [*{shape(position): position for position in reversed(pairs)}.values()][::-1]


def estimate(searcher: Searcher, position: Position, nodes: int) -> Opening:
    """Search with Blue to move. If one side is far ahead, give the prover as many nodes again."""
    searcher.forget()
    report = searcher.search(*stones_of(position), Limits(nodes=nodes))
    if FIRST_MOVES[position.moves[0]] is Result.BLUE:  # `bench.proof.check` walks every reply.
        return Opening(Result.BLUE, 1.0, report.nodes)
    chance = 1 / (1 + math.exp(-(report.score or 0) / POINTS_PER_LOGIT))
    found = {side: chance for chance, side in UNWALKED.items()}
    if report.exact and report.score:
        return Opening(None, found[Side.BLUE if report.score > 0 else Side.RED], report.nodes)
    if max(chance, 1 - chance) >= WORTH_PROVING:
        prover = Prover(searcher)
        for answer in prover.work_on(Question(*stones_of(position))):
            if not answer.to_win or not answer.to_lose:
                winner = Side.RED if answer.to_win else Side.BLUE
                return Opening(None, found[winner], nodes + prover.nodes)
            if prover.nodes >= nodes:
                break
    return Opening(None, min(SUREST_UNPROVED, max(1 - SUREST_UNPROVED, chance)), nodes)


def winning_strategy(searcher: Searcher, won: set[Shape]) -> Strategy:
    """Proves each move as the checker asks for it, and steers for what has been walked."""
    prover = Prover(searcher)

    def choose(position: Position) -> Cell:
        if fours := position.win_cells():
            return fours[0]
        mine, theirs = stones_of(position)
        if chain := searcher.chain(mine, theirs):
            return cell_of(chain.move)
        if blocks := position.threat_cells():
            return blocks[0]
        for cell in position.legal_moves():
            if shape_of(position.play(cell)) in won:
                return cell
        if move := prover.winning_move(Question(mine, theirs)):
            return cell_of(move)
        raise RefutedError(position, position.turn)

    return choose


def walk(
    searcher: Searcher, position: Position, winner: Side, won: set[Shape]
) -> Iterator[Position]:
    """Yield the end of every game in the proof of a position that is too young to end at once."""
    strategy = winning_strategy(searcher, won)
    starts = [position] if position.turn is winner else map(position.play, position.legal_moves())
    for start in starts:
        yield from every_defence(strategy, start, won)


def deepen(table: dict[Position, Opening], nodes: int, pool: Pool) -> Iterator[Row]:
    """Improve the table in place, and yield each new row. The nearest to settled come first."""
    blank = Opening(None, 0.5, 0)
    rows = [(position, table.get(position, blank)) for position in distinct_openings()]
    rows = [(position, row) for position, row in rows if _is_due(row, nodes)]
    rows.sort(key=lambda row: -abs(row[1].blue_chance - 0.5))
    searched = pool.imap_unordered(partial(_searched, nodes), [position for position, _ in rows])
    for position, row in tqdm(searched, "Searching", len(rows)):
        table[position] = row
        yield position, row

    rows = [(position, row) for position, row in table.items() if row.blue_chance in UNWALKED]
    rows.sort(key=lambda row: row[1].nodes)
    for position, row in tqdm(pool.imap_unordered(_walked, rows), "Checking", len(rows)):
        table[position] = row
        yield position, row


def _is_due(row: Opening, nodes: int) -> bool:
    return not (row.result or row.blue_chance in UNWALKED or row.nodes >= nodes)


@cache
def _memory() -> tuple[Searcher, set[Shape]]:
    """A process's searcher, and the positions that its checker has walked."""
    return Searcher(shipped_weights(), MEGABYTES), set()


def _searched(nodes: int, position: Position) -> Row:
    searcher, _ = _memory()
    return position, estimate(searcher, position, nodes)


def _walked(unwalked: Row) -> Row:
    (position, row), (searcher, won) = unwalked, _memory()
    winner = UNWALKED[row.blue_chance]
    deque(walk(searcher, position, winner, won), maxlen=0)
    proved, chance = Result.win_for(winner), float(winner is Side.BLUE)
    return position, replace(row, result=proved, blue_chance=chance)


def write_table(rows: Iterable[Row], path: Path) -> None:
    lines = (
        f"{' '.join(cell.name for cell in position.moves)} "
        f"{row.result or 'estimate'} {row.blue_chance:.3f} {row.nodes}\n"
        for position, row in rows
    )
    # Whole or not at all, as a long run may be stopped at any moment.
    draft = path.with_suffix(".part")
    draft.write_text("".join(sorted(lines)), encoding="ascii")
    draft.replace(path)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.proof.openings", description=__doc__)
    parser.add_argument("--millions", type=float, default=10, help="of nodes a row (default: 10)")
    parser.add_argument(
        "--minutes", type=float, default=math.inf, help="end with the first row after"
    )
    parser.add_argument("--processes", type=int, help="default: one a core")
    parser.add_argument("--table", type=Path, default=TABLE_FILE)
    options = parser.parse_args(arguments)
    table = read_table(options.table) if options.table.exists() else {}
    began = time.monotonic()
    compile_pending()
    with Pool(options.processes) as pool:
        for _ in deepen(table, int(options.millions * MILLION), pool):
            write_table(table.items(), options.table)
            if time.monotonic() - began >= 60 * options.minutes:
                break
    counts = Counter(row.result for row in table.values())
    print(
        f"{counts[Result.BLUE]} proved for Blue, {counts[Result.RED]} for Red and {counts[None]} "
        f"estimated, in {(time.monotonic() - began) / 60:.1f} minutes"
    )


if __name__ == "__main__":
    main()
