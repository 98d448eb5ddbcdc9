"""Hands out a node's moves best first. A move's merit is measured in units of search depth."""

import math

import numpy as np

from cpu.engine.bitboard import vacant
from cpu.engine.bits import count, first
from cpu.engine.jit import inlined
from cpu.engine.network import Weights, board_features, move_logit, priorities_of
from cpu.engine.workspace import Workspace

MERIT_PER_LOGIT = 36
KILLER_MERIT = 32
_NO_MERIT = -(2**32)
_CELL_BITS = 6
_CELL_MASK = (1 << _CELL_BITS) - 1
# The odds on a move against the best, by what it lacks in merit. The last are next to none.
_ODDS = np.exp(-np.arange(10 * MERIT_PER_LOGIT) / MERIT_PER_LOGIT)


@inlined
def judge_moves(
    work: Workspace, weights: Weights, mine: int, theirs: int, moves: int, defending: bool
) -> None:
    """Write the network's liking for each of the moves into `work.logits`."""
    views = work.views[count(mine | theirs)]
    board = board_features(weights, views, vacant(mine, theirs), work.pooled[:])
    priorities = priorities_of(weights, board, defending, work.board[:])
    while moves:
        work.logits[first(moves)] = move_logit(weights, views, priorities, first(moves))
        moves &= moves - 1


@inlined
def enqueue(work: Workspace, stones: int, moves: int, first_move: int) -> tuple[int, int]:
    """Queue moves that have been judged, with any `first_move` at the front.

    Returns the highest merit, and the doubt that it is the best move's: none if it has no rival.
    """
    queue, waiting, top, first_move_index = work.queues[stones], count(moves), _NO_MERIT, -1
    for index in range(waiting):
        bit = first(moves)
        moves &= moves - 1
        merit = int(MERIT_PER_LOGIT * work.logits[bit])
        merit += work.tastes[bit] + KILLER_MERIT * (work.killers[stones] >> bit & 1)
        queue[index] = merit << _CELL_BITS | bit
        top = max(top, merit)
        if first_move >> bit & 1:
            first_move_index = index
    odds = 0.0
    for index in range(waiting):
        odds += _ODDS[min(top - (queue[index] >> _CELL_BITS), len(_ODDS) - 1)]
    if first_move_index >= 0:
        queue[first_move_index] = (top + 1) << _CELL_BITS | first(first_move)
    return top, int(MERIT_PER_LOGIT * math.log(max(odds, 1)))


@inlined
def dequeue(work: Workspace, stones: int, waiting: int) -> tuple[int, int]:
    """The best of the moves still waiting, and its merit. Most nodes need only one or two."""
    queue = work.queues[stones]
    best = queue[waiting - 1]
    for index in range(waiting - 1):
        best, queue[index] = max(best, queue[index]), min(best, queue[index])
    return 1 << (best & _CELL_MASK), best >> _CELL_BITS
