"""Carrying cells between positions that are turned or mirrored copies of each other."""

from dataclasses import replace

from cpu.verdicts import HeatMap
from games.rules import CELLS, Position
from games.rules.symmetry import images

Turning = dict[str, str]  # Where each cell goes, by name.

_ALONE = {cell.name: images(Position().play(cell)) for cell in CELLS}
# In the order of `images`.
_TURNINGS = [
    {name: CELLS[boards[n].index("B")].name for name, boards in _ALONE.items()} for n in range(12)
]


def turnings(source: Position, target: Position) -> list[Turning]:
    """Every way to lay the one position on the other."""
    stones = target.stones
    return [way for way, image in zip(_TURNINGS, images(source), strict=True) if image == stones]


def turned(heat_map: HeatMap, source: Position, target: Position) -> HeatMap:
    """The source's heat map, as that of a copy."""
    way = turnings(source, target)[0]
    worths = {way[name]: worth for name, worth in heat_map.worths.items()}
    return replace(heat_map, worths=worths, line=[way[name] for name in heat_map.line])
