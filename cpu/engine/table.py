"""The transposition table. It keeps whole positions, so a hash collision cannot spoil a proof."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from cpu.engine import records
from cpu.engine.bits import first
from cpu.engine.jit import inlined
from cpu.engine.scores import INFINITE, PROVED

EXHAUSTIVE = 2**15 - 1  # The depth of a result that rests on no guess.
MEGABYTE = 2**20
# Large odd numbers with no pattern in their bits.
_MIX_MINE, _MIX_THEIRS = np.uint64(0xA0761D6478BD642F), np.uint64(0xE7037ED1A0B428DB)
_HALF_WORD = np.uint64(32)


class EntryFields:
    mine: Annotated[int, "i8"]
    theirs: Annotated[int, "i8"]
    # Bounds on the score.
    lower: Annotated[int, "i2"]
    upper: Annotated[int, "i2"]
    depth: Annotated[int, "i2"]
    best_bit: Annotated[int, "i2"]


Entry = Annotated[EntryFields, records.numba_type_of(EntryFields)]
Table = Annotated[NDArray[Any], records.numba_type_of(EntryFields)[::1]]


def new_table(megabytes: int) -> Table:
    entries = megabytes * MEGABYTE // records.dtype_of(EntryFields).itemsize
    return records.zeros(EntryFields, entries)


@inlined
def slot_of(table: Table, mine: int, theirs: int) -> int:
    mixed = np.uint64(mine) * _MIX_MINE + np.uint64(theirs) * _MIX_THEIRS
    mixed = (mixed ^ mixed >> _HALF_WORD) * _MIX_MINE
    return int((mixed >> _HALF_WORD) * np.uint64(len(table)) >> _HALF_WORD)


@inlined
def is_proof(entry: Entry) -> bool:
    return entry.lower >= PROVED or entry.upper <= -PROVED


@inlined
def recall(entry: Entry, depth: int, alpha: int, beta: int) -> int:
    """A score that makes searching the entry's position needless, or else `INFINITE`."""
    if entry.lower >= PROVED or (entry.depth >= depth and entry.lower >= beta):
        return entry.lower
    if entry.upper <= -PROVED or (entry.depth >= depth and entry.upper <= alpha):
        return entry.upper
    return INFINITE


@inlined
def remember(entry: Entry, score: int, move: int, depth: int, alpha: int, beta: int) -> None:
    """Record what a search with that window found."""
    entry.lower = score if score > alpha or score >= PROVED else -INFINITE
    entry.upper = score if score < beta or score <= -PROVED else INFINITE
    entry.depth, entry.best_bit = depth, first(move)
