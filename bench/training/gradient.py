"""The network's loss on labelled positions, and its gradient by backpropagation."""

import math
from typing import Annotated, Any

from numpy.typing import NDArray

from cpu.engine import records
from cpu.engine.bitboard import vacant
from cpu.engine.bits import count, first
from cpu.engine.jit import inlined, kernel
from cpu.engine.network import Row, Weights, board_features, cell_features, move_logit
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


@kernel
def _value_loss(work: Workspace, weights: Weights, slope: Weights, sample: Sample) -> float:
    views, empty = work.views[0], vacant(sample.mine, sample.theirs)
    hidden = board_features(weights, views, empty, work.pooled[:])
    logit = total(hidden * load(weights.value))
    error = spread(1 / (1 + math.exp(-logit)) - sample.win_chance)
    _add(slope.value[:], error * hidden)
    hidden_error = gate(hidden, error * load(weights.value))
    _add(slope.phases[count(empty)], hidden_error)
    for lane in range(LANE_COUNT):
        _add(slope.mixing[lane], spread(work.pooled[lane]) * hidden_error)
        # From here on, `pooled` holds the error in each sum instead of the sum.
        work.pooled[lane] = total(load(weights.mixing[lane]) * hidden_error)
    while empty:
        _blame_cell(weights, slope, views, first(empty), load(work.pooled))
        empty &= empty - 1
    return math.log1p(math.exp(logit)) - sample.win_chance * logit


@kernel
def _policy_loss(work: Workspace, weights: Weights, slope: Weights, sample: Sample) -> float:
    views, normaliser = work.views[0], 0.0
    moves = sample.candidates
    while moves:
        normaliser += math.exp(move_logit(weights, views, first(moves)))
        moves &= moves - 1
    moves = sample.candidates
    while moves:
        bit = first(moves)
        moves &= moves - 1
        chance = math.exp(move_logit(weights, views, bit)) / normaliser
        error = spread(POLICY_SHARE * (chance - (sample.best >> bit & 1)))
        _add(slope.policy[:], error * cell_features(weights, views, bit))
        _blame_cell(weights, slope, views, bit, error * load(weights.policy))
    return POLICY_SHARE * (math.log(normaliser) - move_logit(weights, views, first(sample.best)))


@kernel
def add_gradient(work: Workspace, weights: Weights, slope: Weights, samples: Samples) -> float:
    """Add the gradient of the samples' summed cross-entropy to `slope`, and return that sum."""
    loss = 0.0
    for sample in samples:
        describe(work.views[0], sample.mine, sample.theirs)
        loss += _value_loss(work, weights, slope, sample)
        if sample.best:
            loss += _policy_loss(work, weights, slope, sample)
    return loss
