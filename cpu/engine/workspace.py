"""The scratch memory and counters of one search."""

from typing import Annotated, cast

import numpy as np
from numpy.typing import NDArray

from cpu.engine import records
from cpu.engine.geometry import SIZE
from cpu.engine.patterns import SLOTS
from cpu.engine.simd import LANE_COUNT

# Stacks are indexed by the number of stones on the board.
_LEVELS = SIZE + 1
UNLIMITED = 2**62  # Nodes.


class WorkspaceFields:
    views: Annotated[NDArray[np.uint16], ("u2", (_LEVELS, 2, SLOTS))]
    # The inputs of the network's two dense layers.
    pooled: Annotated[NDArray[np.float32], ("f4", LANE_COUNT)]
    board: Annotated[NDArray[np.float32], ("f4", LANE_COUNT)]
    logits: Annotated[NDArray[np.float64], ("f8", SIZE)]  # Of the moves last judged, by bit.
    # Moves not yet tried, each with its merit in the high bits.
    queues: Annotated[NDArray[np.int64], ("i8", (_LEVELS, SIZE))]
    # The move that last refuted a sibling, and the threat that last began a winning chain.
    killers: Annotated[NDArray[np.int64], ("i8", _LEVELS)]
    chain_starts: Annotated[NDArray[np.int64], ("i8", _LEVELS)]
    # Every cell that the last winning chain needs, and the forced replies among them.
    chain_cells: Annotated[int, "i8"]
    chain_replies: Annotated[int, "i8"]
    # Seeded noise on each cell's rank, which decides between equally good moves.
    tastes: Annotated[NDArray[np.int64], ("i8", SIZE)]
    # At the root: the number of stones, the moves to choose from, and the best so far.
    root_stones: Annotated[int, "i8"]
    root_moves: Annotated[int, "i8"]
    choice: Annotated[int, "i8"]
    choice_score: Annotated[int, "i8"]
    # The moves at the root that this search has proved to lose.
    refuted: Annotated[int, "i8"]
    nodes: Annotated[int, "i8"]
    # Another thread may lower this to stop the search.
    node_limit: Annotated[int, "i8"]
    # How often the search has guessed. A subtree that adds none has an exact result.
    guesses: Annotated[int, "i8"]


Workspace = Annotated[WorkspaceFields, records.numba_type_of(WorkspaceFields)]


def new_workspace() -> Workspace:
    work = cast(Workspace, records.zeros(WorkspaceFields, 1)[0])
    work.node_limit = UNLIMITED
    return work
