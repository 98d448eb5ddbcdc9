"""Depth-first proof-number search, with its own tables of lines and nothing of the engine's.

One side, the attacker, must win with at most `left` more moves of its own. The other side has
succeeded if it does not. A position has two numbers: about how much work it would take to show that
its mover succeeds, and that its mover fails. Zero means that it is shown.
"""

from collections.abc import Iterable

import numpy as np
from numba import njit
from numpy.typing import NDArray

from games.rules import CELLS
from games.rules.lines import FOURS, THREES

# One side's stones; the cells that would make it four, and three; and all that may threaten four.
Army = tuple[int, int, int, int]
Numbers = tuple[int, int]
Array = NDArray[np.int64]

SIZE = len(CELLS)
BOARD = (1 << SIZE) - 1
NEVER = 1 << 40
SUCCEEDS, FAILS = (0, NEVER), (NEVER, 0)
# Threats are only a shortcut, so a look for a run of them may give up after so many nodes.
THREAT_NODES = 300
# A stone takes its own cell, and can put twelve others in a line of three.
SPOILED_BY_A_STONE = 13
# How much harder a quiet move is taken to be, unless it prepares a run of threats.
PREPARED, IDLE = 4, 60


def _by_cell(lines: Iterable[int]) -> Array:
    """A row for each cell with the lines through it, padded with empty sets."""
    table = np.zeros((len(CELLS), 12), np.int64)
    for cell in CELLS:
        through = [line for line in lines if line >> cell.index & 1]
        table[cell.index, : len(through)] = through
    return table


_FOURS, _THREES = _by_cell(FOURS), _by_cell(THREES)
# The powers of two leave different remainders by 67, which finds a cell's index from its bit.
_INDEXES = np.zeros(67, np.int64)
_INDEXES[[(1 << cell.index) % 67 for cell in CELLS]] = range(len(CELLS))


@njit(cache=True)
def placed(army: Army, cell: int) -> Army:
    stones, fours, threes, pairs = army
    stones |= cell
    for line in _FOURS[_INDEXES[cell % 67]]:
        lacking = line & ~stones
        rest = lacking & (lacking - 1)
        fours |= 0 if rest else lacking
        pairs |= 0 if rest & (rest - 1) else lacking
    for line in _THREES[_INDEXES[cell % 67]]:
        lacking = line & ~stones
        threes |= 0 if lacking & (lacking - 1) else lacking
    return stones, fours, threes, pairs


@njit(cache=True)
def _size(cells: int) -> int:
    size = 0
    while cells:
        cells &= cells - 1
        size += 1
    return size


@njit(cache=True)
def _playable(mover: Army, other: Army) -> int:
    """The moves that neither make three nor leave a four, for a mover who cannot make four."""
    empty = BOARD & ~(mover[0] | other[0])
    gaps = other[1] & empty
    return 0 if gaps & (gaps - 1) else (gaps or empty) & ~mover[2]


@njit(cache=True)
def _threats_win(mover: Army, other: Army, threats: int, spent: Array, limit: int) -> bool:
    """Whether at most so many threats are found to win. A single one is never overlooked."""
    moves, blockable = _playable(mover, other) & mover[3] if threats > 0 else 0, 0
    while moves:
        cell = moves & -moves
        moves ^= cell
        gaps = placed(mover, cell)[1] & ~(mover[0] | other[0] | cell)
        if gaps & (gaps - 1) or gaps & other[2]:
            return True
        blockable |= cell if gaps else 0
    while blockable and threats > 1 and spent[0] < limit:
        cell = blockable & -blockable
        blockable ^= cell
        spent[0] += 1
        after = placed(mover, cell)
        blocked = placed(other, after[1] & ~(after[0] | other[0]))
        if _threats_win(after, blocked, threats - 1, spent, limit):
            return True
    return False


@njit(cache=True)
def at_a_glance(mover: Army, other: Army, attacks: bool, left: int, spent: Array) -> Numbers:
    """The numbers of a position whose moves have not been tried."""
    spent[0] += 1
    empty = BOARD & ~(mover[0] | other[0])
    if not empty or (attacks and not left):
        return FAILS if attacks else SUCCEEDS
    if mover[1] & empty or (not left and empty & ~mover[2]):
        return SUCCEEDS
    moves = _playable(mover, other)
    if not moves:
        return FAILS
    # The four itself takes the last move.
    if _threats_win(mover, other, left - 1 if attacks else SIZE, spent, spent[0] + THREAT_NODES):
        return SUCCEEDS
    if attacks:
        # With no four in reach, only a defender who runs out of cells can lose so soon.
        spare = _size(empty & ~other[2]) - left - (left - 1) * SPOILED_BY_A_STONE
        return FAILS if left <= 2 and spare > 0 else (1, _size(moves))
    if _size(moves) <= PREPARED:
        return 1, _size(moves)
    prepared = _threats_win(other, mover, left - 1, spent, spent[0] + THREAT_NODES)
    return 1, PREPARED if prepared else IDLE


@njit(cache=True)
def _row(table: Array, mover: Army, other: Army, goal: int) -> Array:
    """Where a position is kept, if it is: its stones, its goal and its numbers."""
    mixed = (mover[0] * 0x2545F4914F6CDD1D + goal) ^ (other[0] * 0x369DEA0F31A53F85)
    mixed = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D
    row: Array = table[mixed >> 32 & len(table) - 1]
    return row


@njit(cache=True)
def search(
    table: Array,
    mover: Army,
    other: Army,
    attacks: bool,
    left: int,
    bounds: Numbers,
    spent: Array,
    limit: int,
) -> Numbers:
    """Work on an unsettled position until a number reaches its bound, or `spent` the limit."""
    moves, then = _playable(mover, other), left - attacks
    children = np.empty((_size(moves), 3), np.int64)
    for child in children:
        child[2] = cell = moves & -moves
        moves ^= cell
        after, goal = placed(mover, cell), 2 * then + (not attacks) + 1
        row = _row(table, other, after, goal)
        if row[0] != other[0] or row[1] != after[0] or row[2] != goal:
            row[3], row[4] = at_a_glance(other, after, not attacks, then, spent)
            row[0], row[1], row[2] = other[0], after[0], goal
        child[0], child[1] = row[3], row[4]
        if not child[1]:
            return SUCCEEDS
    while True:
        spent[0] += 1
        best = children[children[:, 1].argmin()]
        succeed, fail = best[1], min(children[:, 0].sum(), NEVER - 1)
        if not succeed or not fail:
            return FAILS if succeed else SUCCEEDS
        if succeed >= bounds[0] or fail >= bounds[1] or spent[0] >= limit:
            return succeed, fail
        best[1] = NEVER
        second = children[:, 1].min()
        # Going well past the second best saves switching to and fro.
        below = bounds[1] - fail + best[0], min(bounds[0], second + second // 2 + 1)
        after, goal = placed(mover, best[2]), 2 * then + (not attacks) + 1
        best[0], best[1] = search(table, other, after, not attacks, then, below, spent, limit)
        row = _row(table, other, after, goal)
        row[0], row[1], row[2], row[3], row[4] = other[0], after[0], goal, best[0], best[1]
