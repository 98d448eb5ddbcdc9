"""Finds wins that consist only of threats, so that every reply is forced."""

from cpu.engine.bitboard import fours, threats, threes, vacant
from cpu.engine.bits import count, lowest, several
from cpu.engine.jit import inlined, kernel
from cpu.engine.workspace import Workspace

LONGEST_CHAIN = 16  # Threats.


@kernel
def _extend(work: Workspace, mine: int, theirs: int, redundant: int, limit: int) -> int:
    empty = vacant(mine, theirs)
    blocks = fours(theirs) & empty
    moves = threats(mine, empty) & ~threes(mine) & (blocks or empty & ~redundant)
    if not moves or several(blocks):
        return 0
    stones = count(mine | theirs)
    unblockable = threes(theirs) & empty
    preferred = moves & threats(mine, unblockable) or work.chain_starts[stones]
    while moves and work.nodes < work.node_limit:
        move = lowest(moves & preferred or moves)
        moves ^= move
        work.nodes += 1
        gaps = fours(mine | move) & empty
        if several(gaps) or gaps & unblockable:
            work.chain_starts[stones], work.chain_cells, work.chain_replies = move, move | gaps, 0
            return 1
        rest = _extend(work, mine | move, theirs | gaps, redundant, limit - 1) if limit > 1 else 0
        if rest:
            work.chain_starts[stones] = move
            work.chain_cells |= move | gaps
            work.chain_replies |= gaps
            return rest + 1
        # Threats commute unless a reply threatens in turn, so this one need not follow the others.
        if not fours(theirs | gaps) & empty & ~move:
            redundant |= move
    return 0


@inlined
def find_chain(work: Workspace, mine: int, theirs: int, limit: int) -> int:
    """The length of some winning chain of at most `limit` threats, or 0 if none is found.

    The mover must have no four to make.
    """
    return _extend(work, mine, theirs, 0, limit)


@kernel
def shortest_chain(work: Workspace, mine: int, theirs: int, nodes: int) -> int:
    """As `find_chain`, but the shortest, and one that does not depend on earlier searches."""
    work.nodes, work.node_limit = 0, nodes
    for stones in range(len(work.chain_starts)):
        work.chain_starts[stones] = 0
    length = find_chain(work, mine, theirs, LONGEST_CHAIN)
    for limit in range(1, length):
        if find_chain(work, mine, theirs, limit):
            return limit
    return length


@inlined
def defences(work: Workspace, mine: int, theirs: int) -> int:
    """The only cells where a stone of mine can upset the chain just found for them.

    A stone either takes a cell that the chain needs, or makes a threat of its own: at once, or
    together with the replies that the chain forces on me.
    """
    eventual = mine | work.chain_replies
    return work.chain_cells | threats(eventual, vacant(mine, theirs)) | fours(eventual)
