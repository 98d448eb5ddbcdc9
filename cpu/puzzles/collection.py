"""The puzzles that ship with the site. In each, the side to move has a proved win."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path

from games.rules import Cell, Position
from games.rules.symmetry import shape

FILE = Path(__file__).with_name("puzzles.txt")
GRADES = range(1, 6)
DAILY_GRADES = (2, 3, 4)


@dataclass(frozen=True)
class Puzzle:
    grade: int
    position: Position
    solutions: tuple[Cell, ...]  # The first moves that were proved to win.

    @cached_property
    def id(self) -> str:
        """From the position, so that links and progress outlast a new collection."""
        return hashlib.sha256(shape(self.position).encode()).hexdigest()[:8]

    def leads_to(self, position: Position) -> bool:
        return position.moves[: len(self.position.moves)] == self.position.moves


@cache
def puzzles() -> dict[str, Puzzle]:
    found = []
    for line in FILE.read_text(encoding="ascii").splitlines():
        grade, moves, solutions = line.split("|")
        cells = tuple(map(Cell.named, solutions.split()))
        found.append(Puzzle(int(grade), Position.after(moves.split()), cells))
    return {puzzle.id: puzzle for puzzle in found}


def write_puzzles(collection: Iterable[Puzzle]) -> None:
    """One a line: `grade|moves|solutions`."""
    lines = [
        f"{p.grade}|{' '.join(map(str, p.position.moves))}|{' '.join(map(str, p.solutions))}\n"
        for p in collection
    ]
    FILE.write_text("".join(sorted(lines)), encoding="ascii")


def daily(day: date) -> Puzzle:
    """The middle grades in turn, shuffled by their ids."""
    ids = sorted(puzzle.id for puzzle in puzzles().values() if puzzle.grade in DAILY_GRADES)
    return puzzles()[ids[day.toordinal() % len(ids)]]
