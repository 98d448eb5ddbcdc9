"""The proof that Blue wins: Blue's move wherever that is neither forced nor a chain of threats."""

from pathlib import Path

from cpu.engine.geometry import cell_of, each, set_of
from games.rules import Cell

BOOK_FILE = Path(__file__).with_name("data") / "book.txt"
# From a canonical position, as the mover's stones and the other side's, to the move there.
Strategy = dict[tuple[int, int], int]


def read_book(path: Path = BOOK_FILE) -> Strategy:
    strategy = {}
    for line in path.read_text(encoding="ascii").splitlines():
        mine, theirs, move = (set_of(map(Cell.named, part.split())) for part in line.split("|"))
        strategy[mine, theirs] = move
    return strategy


def write_book(strategy: Strategy, path: Path = BOOK_FILE) -> None:
    """One position a line, fewest stones first: `the mover's stones|the other side's|move`."""
    rows = sorted(
        (mine.bit_count(), mine, theirs, move) for (mine, theirs), move in strategy.items()
    )
    lines = ("|".join(map(_names, row)) + "\n" for _, *row in rows)
    path.write_text("".join(lines), encoding="ascii")


def _names(cells: int) -> str:
    return " ".join(sorted(cell_of(cell).name for cell in each(cells)))
