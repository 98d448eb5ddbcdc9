"""Straight lines on the board. A set of stones is an integer with one bit a cell."""

from collections.abc import Iterator

from games.rules.cells import CELLS, Cell

Line = tuple[Cell, ...]

# Each direction runs in reading order, so the cells of every line come out sorted.
_DIRECTIONS = ((1, 0), (-1, 1), (0, 1))
_AT = {(cell.q, cell.r): cell for cell in CELLS}


def _lines_of(length: int) -> dict[int, Line]:
    """Every line of that many cells, by its set."""
    lines = {}
    for start in CELLS:
        for dq, dr in _DIRECTIONS:
            points = [(start.q + n * dq, start.r + n * dr) for n in range(length)]
            if all(point in _AT for point in points):
                line = tuple(_AT[point] for point in points)
                lines[sum(1 << cell.index for cell in line)] = line
    return lines


THREES = _lines_of(3)
FOURS = _lines_of(4)
_THREES_AT = [[line for line in THREES if line >> cell.index & 1] for cell in CELLS]
_FOURS_AT = [[line for line in FOURS if line >> cell.index & 1] for cell in CELLS]


def is_in_a_three(cell: Cell, stones: int) -> bool:
    """Or in a longer run. Far quicker than `runs_through`."""
    return any(line & stones == line for line in _THREES_AT[cell.index])


def is_in_a_four(cell: Cell, stones: int) -> bool:
    return any(line & stones == line for line in _FOURS_AT[cell.index])


def completions(stones: int, lines: dict[int, Line]) -> int:
    """The cells that are all that one of the lines still lacks."""
    found = 0
    for line in lines:
        lacking = line & ~stones
        if lacking.bit_count() == 1:
            found |= lacking
    return found


def runs_through(cell: Cell, stones: int) -> Iterator[Line]:
    """The unbroken run of stones around a cell, in each of the three directions."""
    for dq, dr in _DIRECTIONS:
        before = _ray(cell, -dq, -dr, stones)
        yield (*reversed(before), cell, *_ray(cell, dq, dr, stones))


def _ray(cell: Cell, dq: int, dr: int, stones: int) -> list[Cell]:
    ray = []
    while (step := _AT.get((cell.q + dq, cell.r + dr))) and stones >> step.index & 1:
        ray.append(cell := step)
    return ray
