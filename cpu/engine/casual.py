"""The lower rungs, which look a fixed number of plies ahead."""

from dataclasses import dataclass
from random import Random

from cpu.engine.bitboard import fours, threats, threes, vacant
from cpu.engine.bits import count, lowest
from cpu.engine.geometry import DIRECTIONS, FULL, cell_of, each, neighbour, set_of
from cpu.engine.jit import kernel

NOVICE_SEES_OWN_FOUR = 0.6  # Chances, drawn afresh at each move.
NOVICE_SEES_THREAT = 0.5
BEGINNER_PLIES = 2
INTERMEDIATE_PLIES = 4
# The most that chance adds to a move's promise, which is counted in threats.
NOVICE_NOISE = 40.0
BEGINNER_NOISE = 10.0
INTERMEDIATE_NOISE = 1.5
MADE_THREAT = 3

_STEPS = [(sign * dq, sign * dr) for dq, dr in DIRECTIONS for sign in (1, -1)]
_AROUND = {
    move: set_of(filter(None, (neighbour(cell_of(move), step) for step in _STEPS)))
    for move in each(FULL)
}


def novice_move(mine: int, theirs: int, random: Random) -> int:
    empty = vacant(mine, theirs)
    wins, blocks = fours(mine) & empty, fours(theirs) & empty
    harmless = empty & ~threes(mine)
    if wins and random.random() < NOVICE_SEES_OWN_FOUR:
        moves = wins
    elif blocks & harmless and random.random() < NOVICE_SEES_THREAT:
        moves = blocks & harmless
    else:
        moves = harmless or wins or empty
    return _most_promising(mine, theirs, moves, NOVICE_NOISE, random)


@dataclass(frozen=True, slots=True)
class Casual:
    """Of the moves that look best within some plies, plays the one with the most promise."""

    plies: int
    noise: float
    # The promise that it sees in each of its own stones next to the move. Such pairs are traps.
    huddle: float = 0

    def __call__(self, mine: int, theirs: int, random: Random) -> int:
        moves = best_within(mine, theirs, self.plies)
        return _most_promising(mine, theirs, moves, self.noise, random, self.huddle)


beginner_move = Casual(BEGINNER_PLIES, BEGINNER_NOISE)
intermediate_move = Casual(INTERMEDIATE_PLIES, INTERMEDIATE_NOISE)


def best_within(mine: int, theirs: int, plies: int) -> int:
    """The moves that win soonest or lose latest, as far as that many plies show."""
    empty = vacant(mine, theirs)
    values = {move: _value_of(mine, theirs, move, plies) for move in each(empty)}
    top = max(values.values())
    best = sum(move for move, value in values.items() if value == top)
    # Facing two threats, still block one: the opponent may miss the other.
    return best & fours(theirs) or best


def _most_promising(
    mine: int, theirs: int, moves: int, noise: float, random: Random, huddle: float = 0
) -> int:
    def appeal(move: int) -> float:
        company = (_AROUND[move] & mine).bit_count()
        return _promise(mine | move, theirs) + huddle * company + noise * random.random()

    return max(each(moves), key=appeal)


@kernel
def _promise(mine: int, theirs: int) -> int:
    """How many more threats one side has in hand than the other; one just made counts extra."""
    empty = vacant(mine, theirs)
    own = threats(mine, empty) & empty & ~threes(mine)
    other = threats(theirs, empty) & empty & ~threes(theirs)
    return count(own) - count(other) + MADE_THREAT * count(fours(mine) & empty)


@kernel
def _value_of(mine: int, theirs: int, move: int, plies: int) -> int:
    """Above 0 if the move wins within the plies, below if it loses; the sooner, the larger."""
    if move & fours(mine):
        return plies
    if move & threes(mine):
        return -plies
    replies = vacant(mine | move, theirs)
    if plies == 1 or not replies:
        return 0
    if replies & fours(theirs):
        return 1 - plies
    if plies == 2:  # The last ply needs no loop: only a forced three can still decide the game.
        return 0 if replies & ~threes(theirs) else 1
    worst = plies
    while replies:
        worst = min(worst, -_value_of(theirs, mine | move, lowest(replies), plies - 1))
        replies &= replies - 1
    return worst
