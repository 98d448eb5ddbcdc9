"""Alpha-beta search in which a move costs more depth the less the network likes it.

Scores beyond `PROVED` are proofs, as no move is passed over while all those tried so far lose.
"""

from cpu.engine.bitboard import safe_moves, vacant
from cpu.engine.bits import count, lowest, several
from cpu.engine.chains import LONGEST_CHAIN, defences, find_chain
from cpu.engine.jit import inlined, kernel
from cpu.engine.network import Weights, estimate_logit
from cpu.engine.ordering import dequeue, enqueue, judge_moves
from cpu.engine.patterns import advance
from cpu.engine.scores import DRAW, INFINITE, PROVED, chain_score, estimate_score, loss_score
from cpu.engine.table import (
    EXHAUSTIVE,
    Table,
    best_move_in,
    facts_of,
    is_guess,
    look_up,
    recall,
    remember,
)
from cpu.engine.workspace import Workspace

# In units of depth.
PLY = 42  # The cost of a certain move. Any other also pays the doubt, and what it lacks in merit.
LATENESS = 6  # A further cost for each move tried before.
PRUNING_MARGIN = 120  # A move that costs this much more than is left is passed over.

LIKELY_CHAIN = 600  # Points. From this estimate up, a leaf is worth a look for a proof.


@inlined
def _own_chain(work: Workspace, mine: int, theirs: int) -> int:
    """The score of a winning chain for the mover, or 0."""
    length = find_chain(work, mine, theirs, LONGEST_CHAIN)
    return chain_score(count(mine | theirs), length) if length else 0


@inlined
def _leaf_score(work: Workspace, weights: Weights, mine: int, theirs: int, beta: int) -> int:
    views = work.views[count(mine | theirs)]
    estimate = estimate_score(estimate_logit(weights, views, vacant(mine, theirs), work.pooled[:]))
    # A chain could only raise the score, so a leaf that is good enough already can do without.
    proof = 0 if beta <= estimate < LIKELY_CHAIN else _own_chain(work, mine, theirs)
    work.guesses += not proof
    return proof or estimate


@inlined
def candidates(work: Workspace, mine: int, theirs: int, moves: int) -> tuple[int, int]:
    """Those of the moves that may stop the opponent's chain, if any; and the score of the rest."""
    length = find_chain(work, theirs, mine, LONGEST_CHAIN)
    if not length:
        return moves, -INFINITE
    return moves & defences(work, mine, theirs), -chain_score(count(mine | theirs) + 1, length)


@kernel
def search(  # noqa: C901 (Numba has no mutual recursion, so all that recurses must stand here.)
    work: Workspace,
    weights: Weights,
    table: Table,
    mine: int,
    theirs: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The score for the mover, who has no four to make and whose views are on the stack.

    It means nothing once the node limit is reached. At the root, it also sets `work.choice`.
    """
    work.nodes += 1
    stones, moves = count(mine | theirs), safe_moves(mine, theirs)
    if not moves:
        return loss_score(stones) if vacant(mine, theirs) else DRAW
    here, below = work.views[stones], work.views[stones + 1]
    at_root, first_move = stones == work.root_stones, 0
    if at_root:
        moves, first_move = work.root_moves, work.choice
    elif not several(moves):
        advance(here, below, moves)
        return -search(work, weights, table, theirs, mine | moves, depth, -beta, -alpha)
    elif depth <= 0:
        return _leaf_score(work, weights, mine, theirs, beta)
    else:
        facts = look_up(table, mine, theirs)
        if facts:
            score, first_move = recall(facts, depth, alpha, beta), best_move_in(facts)
            if score != INFINITE:
                work.guesses += is_guess(facts)
                return score
        else:
            score = _own_chain(work, mine, theirs)
            if score:
                return score

    guesses_before, best_move = work.guesses, first_move or lowest(moves)
    moves, best = candidates(work, mine, theirs, moves)
    judge_moves(work, weights, mine, theirs, moves, best > -INFINITE)
    top_merit, doubt = enqueue(work, stones, moves, first_move)
    full_depth = depth - PLY - doubt
    for tried in range(count(moves)):
        move, merit = dequeue(work, stones, count(moves) - tried)
        reduced = min(full_depth, full_depth + merit - top_merit)
        if best > -PROVED:
            reduced -= LATENESS * tried
            if reduced < -PRUNING_MARGIN:
                work.guesses += 1
                break
        advance(here, below, move)
        # No window may lie among the proofs, or a cut-off could pass for a proved loss.
        bar = max(alpha, best, -PROVED)
        after, score = mine | move, INFINITE
        if tried:
            score = -search(work, weights, table, theirs, after, reduced, -bar - 1, -bar)
        unsure = bar < score < PROVED and full_depth > 0 and (reduced < full_depth or score < beta)
        if unsure or not tried:
            score = -search(work, weights, table, theirs, after, full_depth, -beta, -bar)
        if work.nodes >= work.node_limit:
            return DRAW
        if score > bar or (score > best and not first_move):
            best_move = move
        if at_root and score <= -PROVED:
            work.refuted |= move
        if at_root and score > best:
            work.choice, work.choice_score = move, score
        best = max(best, score)
        if best >= min(beta, PROVED):
            work.killers[stones] = move
            break

    if not at_root:
        reach = EXHAUSTIVE if work.guesses == guesses_before else depth
        remember(table, mine, theirs, facts_of(best, best_move, reach, alpha, beta))
    return best
