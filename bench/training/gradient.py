"""The network's loss on labelled positions, and its gradient by backpropagation."""

import math
from typing import Annotated, Any

from numpy.typing import NDArray

from cpu.engine import records
from cpu.engine.bitboard import safe_moves, vacant
from cpu.engine.bits import count, first
from cpu.engine.jit import inlined, kernel
from cpu.engine.network import (
    Matrix,
    Row,
    Weights,
    board_features,
    cell_features,
    move_logit,
    priorities_of,
    value_logit,
)
from cpu.engine.patterns import SLOTS, STRIDE, Views, describe
from cpu.engine.simd import LANE_COUNT, Lanes, gate, load, spread, store, total
from cpu.engine.workspace import Workspace

POLICY_SHARE = 0.3  # Of the loss, against 1 for the value.


class SampleFields:
    mine: Annotated[int, "i8"]
    theirs: Annotated[int, "i8"]
    # The moves that the search would rank, and the one that it chose: 0 if all lose.
    candidates: Annotated[int, "i8"]
    best: Annotated[int, "i8"]
    win_chance: Annotated[float, "f8"]


Sample = Annotated[SampleFields, records.numba_type_of(SampleFields)]
Samples = Annotated[NDArray[Any], records.numba_type_of(SampleFields)[::1]]


@inlined
def _add(row: Row, amount: Lanes) -> None:
    store(row, load(row) + amount)


@inlined
def _blame_cell(weights: Weights, slope: Weights, views: Views, bit: int, error: Lanes) -> None:
    passed = gate(cell_features(weights, views, bit), error)
    for slot in range(bit, SLOTS, STRIDE):
        _add(slope.patterns[views[0, slot]], passed)


@inlined
def _blame_layer(matrix: Matrix, slope: Matrix, inputs: Row, error: Lanes) -> Lanes:
    """The error in the layer's inputs, which overwrites them."""
    for lane in range(LANE_COUNT):
        _add(slope[lane], spread(inputs[lane]) * error)
        inputs[lane] = total(load(matrix[lane]) * error)
    return load(inputs)


@inlined
def _policy_loss(
    work: Workspace, weights: Weights, slope: Weights, sample: Sample, board: Lanes
) -> tuple[float, Lanes]:
    """The loss, and the error that it finds in the board's features."""
    views, normaliser, priority_error = work.views[0], 0.0, spread(0)
    defending = sample.candidates != safe_moves(sample.mine, sample.theirs)
    priorities = priorities_of(weights, board, defending, work.board[:])
    moves = sample.candidates
    while moves:
        normaliser += math.exp(move_logit(weights, views, priorities, first(moves)))
        moves &= moves - 1
    moves = sample.candidates
    while moves:
        bit = first(moves)
        moves &= moves - 1
        chance = math.exp(move_logit(weights, views, priorities, bit)) / normaliser
        error = spread(POLICY_SHARE * (chance - (sample.best >> bit & 1)))
        priority_error = priority_error + error * cell_features(weights, views, bit)
        _blame_cell(weights, slope, views, bit, error * priorities)
    _add(slope.policy[int(defending)], priority_error)
    loss = math.log(normaliser) - move_logit(weights, views, priorities, first(sample.best))
    error = _blame_layer(weights.steering[:], slope.steering[:], work.board[:], priority_error)
    return POLICY_SHARE * loss, error


@kernel
def _loss(work: Workspace, weights: Weights, slope: Weights, sample: Sample) -> float:
    views, empty = work.views[0], vacant(sample.mine, sample.theirs)
    describe(views, sample.mine, sample.theirs)
    board = board_features(weights, views, empty, work.pooled[:])
    logit = value_logit(weights, board)
    loss = math.log1p(math.exp(logit)) - sample.win_chance * logit
    error = spread(1 / (1 + math.exp(-logit)) - sample.win_chance)
    _add(slope.value[:], error * board)
    error = error * load(weights.value)
    if sample.best:
        policy_loss, policy_error = _policy_loss(work, weights, slope, sample, board)
        loss, error = loss + policy_loss, error + policy_error
    error = gate(board, error)
    _add(slope.phases[count(empty)], error)
    error = _blame_layer(weights.mixing[:], slope.mixing[:], work.pooled[:], error)
    while empty:
        _blame_cell(weights, slope, views, first(empty), error)
        empty &= empty - 1
    return loss


@kernel
def add_gradient(work: Workspace, weights: Weights, slope: Weights, samples: Samples) -> float:
    """Add the gradient of the samples' summed cross-entropy to `slope`, and return that sum."""
    loss = 0.0
    for sample in samples:
        loss += _loss(work, weights, slope, sample)
    return loss
