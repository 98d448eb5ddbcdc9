"""A small network that judges a position and ranks its moves.

Each empty cell adds up a vector for each of its three line patterns and keeps the positive part.
The sum of those features over all cells, through one more layer, describes the board. From that
come the value, and the priorities by which each cell's features rank the move there.
"""

from pathlib import Path
from typing import Annotated, Any, cast

import numpy as np
from numba import types
from numpy.typing import NDArray

from cpu.engine import records
from cpu.engine.bits import count, first
from cpu.engine.geometry import SIZE
from cpu.engine.jit import inlined
from cpu.engine.patterns import PATTERN_COUNT, STRIDE, Views
from cpu.engine.simd import LANE_COUNT, Lanes, gate, load, spread, store, total

WEIGHTS_FILE = Path(__file__).with_name("data") / "weights.npy"
Floats = NDArray[np.float32]
Row = Annotated[Floats, types.float32[::1]]
Matrix = Annotated[Floats, types.float32[:, ::1]]


class WeightFields:
    patterns: Annotated[Floats, ("f4", (PATTERN_COUNT, LANE_COUNT))]
    # The priorities on any board: first in peace, then when the opponent has a chain.
    policy: Annotated[Floats, ("f4", (2, LANE_COUNT))]
    # What each of the board's features adds to them.
    steering: Annotated[Floats, ("f4", (LANE_COUNT, LANE_COUNT))]
    mixing: Annotated[Floats, ("f4", (LANE_COUNT, LANE_COUNT))]
    # A bias for each number of empty cells, which tells the mover's colour and who moves last.
    phases: Annotated[Floats, ("f4", (SIZE + 1, LANE_COUNT))]
    value: Annotated[Floats, ("f4", LANE_COUNT)]


Weights = Annotated[WeightFields, records.numba_type_of(WeightFields)]


def weights_from(parameters: NDArray[Any]) -> Weights:
    """Copy a flat array of parameters into the form that kernels read."""
    holder = records.zeros(WeightFields, 1)
    holder.view(np.float32)[:] = parameters
    return cast(Weights, holder[0])


def shipped_weights() -> Weights:
    return weights_from(np.load(WEIGHTS_FILE))


@inlined
def cell_features(weights: Weights, views: Views, bit: int) -> Lanes:
    summed = (
        load(weights.patterns[views[0, bit]])
        + load(weights.patterns[views[0, bit + STRIDE]])
        + load(weights.patterns[views[0, bit + 2 * STRIDE]])
    )
    return gate(summed, summed)


@inlined
def _layer(bias: Row, matrix: Matrix, inputs: Lanes, scratch: Row) -> Lanes:
    """Leaves the inputs in `scratch`."""
    store(scratch, inputs)
    summed = load(bias)
    for lane in range(LANE_COUNT):
        summed = summed + spread(scratch[lane]) * load(matrix[lane])
    return summed


@inlined
def board_features(weights: Weights, views: Views, empty: int, pooled: Row) -> Lanes:
    """Leaves the sum of the cells' features in `pooled`."""
    bias, summed = weights.phases[count(empty)], spread(0)
    while empty:
        summed = summed + cell_features(weights, views, first(empty))
        empty &= empty - 1
    mixed = _layer(bias, weights.mixing[:], summed, pooled)
    return gate(mixed, mixed)


@inlined
def value_logit(weights: Weights, board: Lanes) -> float:
    """The log-odds that the mover wins."""
    return total(board * load(weights.value))


@inlined
def estimate_logit(weights: Weights, views: Views, empty: int, scratch: Row) -> float:
    return value_logit(weights, board_features(weights, views, empty, scratch))


@inlined
def priorities_of(weights: Weights, board: Lanes, defending: bool, scratch: Row) -> Lanes:
    """What counts in a move on a board with those features, which it leaves in `scratch`."""
    return _layer(weights.policy[int(defending)], weights.steering[:], board, scratch)


@inlined
def move_logit(weights: Weights, views: Views, priorities: Lanes, bit: int) -> float:
    """The logarithm of the chance that the move is best, up to a constant."""
    return total(cell_features(weights, views, bit) * priorities)
