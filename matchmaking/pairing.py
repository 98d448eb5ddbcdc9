"""Who in the queue plays whom."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

FIRST_REACH = 100  # Rating points.
REACH_A_SECOND = 75
# Seconds. Pairing runs every second, so any two players meet well within ten.
ANYONE_AFTER = 7


@dataclass(frozen=True, slots=True)
class Seeker:
    id: int
    rating: float
    waited: float  # Seconds.

    @property
    def reach(self) -> float:
        """The largest difference of ratings that this player accepts by now."""
        return (
            math.inf if self.waited >= ANYONE_AFTER else FIRST_REACH + REACH_A_SECOND * self.waited
        )


def pair(
    seekers: Sequence[Seeker], apart: Collection[frozenset[int]] = ()
) -> list[tuple[Seeker, Seeker]]:
    """Pair the closest ratings first, but before them anyone who has waited long.

    `apart` holds the pairs of ids that must not meet.
    """
    possible = [
        (a, b)
        for a, b in combinations(seekers, 2)
        if _gap(a, b) <= max(a.reach, b.reach) and frozenset((a.id, b.id)) not in apart
    ]
    possible.sort(key=lambda two: (max(s.waited for s in two) < ANYONE_AFTER, _gap(*two)))
    pairs, taken = [], set[int]()
    for a, b in possible:
        if taken.isdisjoint((a.id, b.id)):
            taken |= {a.id, b.id}
            pairs.append((a, b))
    return pairs


def _gap(a: Seeker, b: Seeker) -> float:
    return abs(a.rating - b.rating)
