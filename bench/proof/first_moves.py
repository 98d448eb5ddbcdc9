"""Tries to settle first moves, or any other lines, within a budget of nodes for each."""

import argparse

from bench.proof.prover import Prover, ask, weights_for
from cpu.engine.bitboard import stones_of
from cpu.engine.geometry import CELL_AT_BIT, SYMMETRIES, bit_of
from cpu.engine.openings import DISTINCT_FIRST_MOVES
from cpu.engine.searcher import Searcher
from games.rules import Cell, Position, Result, Side

MEGABYTES = 1024
MILLION = 10**6
# What has been settled so far. The table of openings takes these results over.
PROVED_RESULTS = {"e5": Result.BLUE, "d4": Result.BLUE}
# All 61 cells. None marks a question that is still open.
FIRST_MOVES = {
    CELL_AT_BIT[symmetry[bit_of(Cell.named(name))]]: PROVED_RESULTS.get(name)
    for name in DISTINCT_FIRST_MOVES
    for symmetry in SYMMETRIES
}


def settle(provers: dict[Side, Prover], position: Position, nodes: int) -> str:
    """The result with best play, in words. Each side's prover has that many nodes."""
    if position.outcome:
        return "already over"
    if position.win_cells():
        return f"{position.turn} wins"
    answers = []
    for side, prover in provers.items():
        for answer in prover.work_on(ask(*stones_of(position))):
            if not answer.cost:
                return f"{side} wins"
            if prover.nodes >= nodes:
                break
        answers.append(answer)
    return "draw" if all(answer.settled for answer in answers) else "open"


def line(text: str) -> Position:
    return Position.after(text.lower().split())


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.proof.first_moves", description=__doc__)
    parser.add_argument("lines", nargs="*", type=line, help="such as c4 or 'c4 d4' (default: all)")
    parser.add_argument("--millions", type=int, default=1000, help="of nodes (default: 1000)")
    options = parser.parse_args(arguments)
    for position in options.lines or map(line, DISTINCT_FIRST_MOVES):
        provers = {side: Prover(Searcher(weights_for(side), MEGABYTES), side) for side in Side}
        print(*position.moves, settle(provers, position, options.millions * MILLION), flush=True)


if __name__ == "__main__":
    main()
