"""Turns and reflects bitboards, so that a position and its images can be treated as one."""

import numpy as np

from cpu.engine.bits import first
from cpu.engine.geometry import SYMMETRIES
from cpu.engine.jit import kernel

EVERY_SYMMETRY = range(len(SYMMETRIES))
_IMAGES = np.array(SYMMETRIES)
_ORIGINS = np.argsort(_IMAGES)
_INVERSES = [SYMMETRIES.index(tuple(row)) for row in _ORIGINS.tolist()]


@kernel
def image(cells: int, symmetry: int) -> int:
    result = 0
    while cells:
        result |= 1 << _IMAGES[symmetry, first(cells)]
        cells &= cells - 1
    return result


def origin(cells: int, symmetry: int) -> int:
    """The cells whose image these are."""
    return image(cells, _INVERSES[symmetry])


@kernel
def canonical(mine: int, theirs: int) -> tuple[int, int]:
    """The least of a position's images, which stands for them all."""
    least = mine, theirs
    for symmetry in range(len(_IMAGES)):
        other = image(mine, symmetry), image(theirs, symmetry)
        if other < least:
            least = other
    return least


def to_canonical(mine: int, theirs: int) -> list[int]:
    """The symmetries that make a position canonical: several if it is itself symmetric."""
    least_mine, least_theirs = canonical(mine, theirs)
    return [
        symmetry
        for symmetry in EVERY_SYMMETRY
        if image(mine, symmetry) == least_mine and image(theirs, symmetry) == least_theirs
    ]
