"""Noticing a player who gives games away to another, so that the other gains points."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from games.rules import Ending, Position
from games.rules.mistakes import Mistake, losing_mistake

SHORTEST_WIN = 8  # Stones, by which either side can have made four.
LEAST_GIFTS = 5
LEAST_SHARE = 2 / 3  # Of the losses to that opponent.
LEAST_POINTS = 25  # That the gifts brought. A beginner who plays a master brings none.


class Loss(NamedTuple):
    winner: int
    points: int  # That the winner gained.
    is_gift: bool


def is_gift(end: Position, ending: Ending, *, was_lost: bool) -> bool:
    """Whether the loser put up no fight. `was_lost` says if their position was proved lost.

    An overlooked threat is no gift, since beginners lose most of their games so.
    """
    if len(end.moves) <= SHORTEST_WIN:
        return True
    if ending is Ending.RESIGNATION:
        return not was_lost
    if losing_mistake(end) is not Mistake.THREE:
        return False
    faced = end.rewound(len(end.moves) - 1)
    return len(faced.lose_cells()) < len(faced.legal_moves())


def fed(losses: Iterable[Loss]) -> dict[int, list[Loss]]:
    """The opponents whom one player seems to feed, each with all the losses to them."""
    by_winner = defaultdict(list)
    for loss in losses:
        by_winner[loss.winner].append(loss)
    return {winner: theirs for winner, theirs in by_winner.items() if _is_feeding(theirs)}


def _is_feeding(losses: list[Loss]) -> bool:
    gifts = [loss.points for loss in losses if loss.is_gift]
    return len(gifts) >= max(LEAST_GIFTS, LEAST_SHARE * len(losses)) and sum(gifts) >= LEAST_POINTS
