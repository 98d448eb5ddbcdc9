"""Proves that a first move wins, and writes the book with which Advanced plays the proof."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from bench.proof.prover import Prover, weights_for
from cpu.engine.bitboard import safe_moves
from cpu.engine.book import BOOK_FILE, Strategy
from cpu.engine.geometry import cell_of, each, set_of
from cpu.engine.searcher import Searcher
from cpu.engine.symmetry import canonical
from games.rules import Cell, Side

MEGABYTES = 256


class NoWinError(Exception):
    """A position that the book needs is not won."""


def book_entries(
    searcher: Searcher, mine: int, theirs: int, move: int
) -> Iterator[tuple[tuple[int, int], int]]:
    """Yield what the book needs for a move to win from a canonical position, the move first."""
    prover = Prover(searcher, Side.BLUE)
    yield (mine, theirs), move
    seen: set[tuple[int, int]] = set()
    unanswered = [(theirs, mine | move)]
    while unanswered:
        defender, attacker = unanswered.pop()
        for reply in each(safe_moves(defender, attacker)):
            position = mine, theirs = canonical(attacker, defender | reply)
            if position in seen or searcher.chain(*position):
                continue
            seen.add(position)
            move = prover.winning_move(*position)
            if not move:
                raise NoWinError
            if move != safe_moves(*position):
                yield position, move
            unanswered.append((theirs, mine | move))


def write_book(strategy: Strategy, path: Path) -> None:
    """Positions with the fewest stones come first."""
    rows = sorted(
        (mine.bit_count(), mine, theirs, move) for (mine, theirs), move in strategy.items()
    )
    lines = ("|".join(map(_names, row)) + "\n" for _, *row in rows)
    path.write_text("".join(lines), encoding="ascii")


def _names(cells: int) -> str:
    return " ".join(sorted(cell_of(cell).name for cell in each(cells)))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.proof.build_book", description=__doc__)
    parser.add_argument("--first-move", type=Cell.named, default="e5")
    parser.add_argument("--output", type=Path, default=BOOK_FILE)
    options = parser.parse_args(arguments)
    searcher = Searcher(weights_for(Side.BLUE), MEGABYTES)
    entries = book_entries(searcher, 0, 0, set_of([options.first_move]))
    try:
        book: Strategy = dict(iter(tqdm(entries, unit=" positions")))
    except NoWinError:
        sys.exit(f"{options.first_move} does not win.")
    write_book(book, options.output)
    print(f"{len(book):,} positions, {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
