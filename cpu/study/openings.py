"""What the opening table says of each first move, and of each reply to one."""

from dataclasses import dataclass

from cpu.engine.openings import opening
from cpu.verdicts import Verdict
from games.rules import Position, Side


@dataclass(frozen=True)
class Entry:
    """A move, for the side that makes it."""

    name: str
    verdict: Verdict
    chance: float

    @property
    def percent(self) -> int:
        """Never 0 or 100, since it is shown only as an estimate."""
        return max(1, min(99, round(100 * self.chance)))


def entries(position: Position) -> dict[str, Entry]:
    """By cell, the best first, for a position with no stone or one."""
    found = []
    for cell in position.legal_moves():
        known = opening(position.play(cell))
        chance = known.blue_chance if position.turn is Side.BLUE else 1 - known.blue_chance
        found.append(Entry(cell.name, Verdict.of(known.result, position.turn), chance))
    return {entry.name: entry for entry in sorted(found, key=lambda entry: -entry.chance)}
