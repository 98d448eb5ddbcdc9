"""The transposition table. It keeps whole positions, so a hash collision cannot spoil a proof.

Threads share it without a lock. An entry's stones are stored mixed with its facts, so one that two
threads wrote at once belongs to neither position.
"""

from typing import Annotated

import numpy as np
from numba import types
from numpy.typing import NDArray

from cpu.engine.bits import first
from cpu.engine.jit import inlined
from cpu.engine.scores import INFINITE, PROVED

EXHAUSTIVE = 2**15 - 1  # The depth of a result that rests on no guess.
MEGABYTE = 2**20
# Large odd numbers with no pattern in their bits.
_MIX_MINE, _MIX_THEIRS = np.uint64(0xA0761D6478BD642F), np.uint64(0xE7037ED1A0B428DB)
_HALF_WORD = np.uint64(32)

# An entry is three words: each side's stones, and the facts.
Table = Annotated[NDArray[np.int64], types.int64[:, ::1]]
_MINE, _THEIRS, _FACTS = _WORDS = range(3)
# Where the facts' 16-bit fields begin: two bounds on the score, the depth, and the best move's bit.
_LOWER, _UPPER, _DEPTH, _BEST = 0, 16, 32, 48
_FIELD = 2**16 - 1


def new_table(megabytes: int) -> Table:
    entries = megabytes * MEGABYTE // (len(_WORDS) * np.int64().itemsize)
    return np.zeros((entries, len(_WORDS)), np.int64)


@inlined
def _slot_of(table: Table, mine: int, theirs: int) -> int:
    mixed = np.uint64(mine) * _MIX_MINE + np.uint64(theirs) * _MIX_THEIRS
    mixed = (mixed ^ mixed >> _HALF_WORD) * _MIX_MINE
    return int((mixed >> _HALF_WORD) * np.uint64(len(table)) >> _HALF_WORD)


@inlined
def _field(facts: int, start: int) -> int:
    return int(np.int16(facts >> start))


@inlined
def look_up(table: Table, mine: int, theirs: int) -> int:
    """The facts about a position, or 0 if there are none."""
    entry = table[_slot_of(table, mine, theirs)]
    facts: int = entry[_FACTS]
    return facts if entry[_MINE] ^ facts == mine and entry[_THEIRS] ^ facts == theirs else 0


@inlined
def best_move_in(facts: int) -> int:
    return 1 << _field(facts, _BEST)


@inlined
def is_won(facts: int) -> bool:
    return _field(facts, _LOWER) >= PROVED


@inlined
def is_guess(facts: int) -> bool:
    is_proof = is_won(facts) or _field(facts, _UPPER) <= -PROVED
    return _field(facts, _DEPTH) != EXHAUSTIVE and not is_proof


@inlined
def recall(facts: int, depth: int, alpha: int, beta: int) -> int:
    """A score that makes searching the position needless, or else `INFINITE`."""
    lower, upper = _field(facts, _LOWER), _field(facts, _UPPER)
    is_deep = _field(facts, _DEPTH) >= depth
    if lower >= PROVED or (is_deep and lower >= beta):
        return lower
    if upper <= -PROVED or (is_deep and upper <= alpha):
        return upper
    return INFINITE


@inlined
def facts_of(score: int, move: int, depth: int, alpha: int, beta: int) -> int:
    """What a search with that window found."""
    lower = score if score > alpha or score >= PROVED else -INFINITE
    upper = score if score < beta or score <= -PROVED else INFINITE
    bounds = (lower & _FIELD) << _LOWER | (upper & _FIELD) << _UPPER
    return bounds | (depth & _FIELD) << _DEPTH | first(move) << _BEST


@inlined
def remember(table: Table, mine: int, theirs: int, facts: int) -> None:
    entry = table[_slot_of(table, mine, theirs)]
    entry[_MINE], entry[_THEIRS], entry[_FACTS] = mine ^ facts, theirs ^ facts, facts
