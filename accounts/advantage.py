"""What moving first is worth in rating points, and finding that out from games."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from accounts.glicko import Rating, expectation

DEFAULT = 27  # From games between release 0.5's rungs, as `python -m bench.colours fit` finds it.
MOST = 400
# No one number fits everyone: between the strongest, Blue all but always wins. So a game that would
# take its Blue player's lead beyond this is not rated.
LONGEST_LEAD = 10


class RatedGame(NamedTuple):
    """The ratings before a game without the swap rule, and Blue's score in it."""

    blue: Rating
    red: Rating
    score: float


def fit(games: Sequence[RatedGame]) -> int:
    """The least advantage, from 0 to `MOST`, with which Blue scored no more than was expected."""

    def shortfall(advantage: int) -> float:
        total = 0.0
        for blue, red, score in games:
            weight, expected = expectation(blue, red, advantage)
            total += weight * (expected - score)
        return total

    return bisect_left(range(MOST), 0.0, key=shortfall)


def blue_lead(had_blue: Iterable[bool]) -> int:
    """The most by which games as Blue outnumber those as Red, counting back from the latest.

    Games as Red therefore pay off earlier ones as Blue, and cannot be saved up for later ones.
    """
    return max(accumulate((1 if each else -1 for each in had_blue), initial=0))
