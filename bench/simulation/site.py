"""A simulated site, whose members are programs. They are paired and rated as people are."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from accounts.advantage import LONGEST_LEAD, RatedGame
from accounts.glicko import Rating, rate
from bench.simulation.games import blue_score
from games.rules import Position

PAIRING_NOISE = 100  # Rating points. The queue too begins with opponents within so many.


@dataclass(eq=False)
class Member:
    rung: int
    always_blue: bool = False
    ratings: list[Rating] = field(default_factory=lambda: [Rating()])  # The first, then each new.
    blue_surplus: int = 0
    blue_lead: int = 0  # As `accounts.advantage.blue_lead` would count it.

    @property
    def rating(self) -> Rating:
        return self.ratings[-1]


class Played(NamedTuple):
    blue: Member
    red: Member
    position: Position
    rated: RatedGame


@dataclass
class Site:
    members: Sequence[Member]
    advantage: int
    # Gives a finished game between Blue and Red. Other kinds of player need only another of these.
    play: Callable[[Member, Member], Position]
    random: Random
    limits_lead: bool = True  # One who insists on Blue then takes Red when Blue would be unrated.

    def rounds(self, count: int) -> Iterator[Played]:
        """In a round nearly everyone has one game."""
        for _ in range(count):
            for blue, red in self._pairs():
                yield self._rate(blue, red, self.play(blue, red))

    def _pairs(self) -> Iterator[tuple[Member, Member]]:
        """Near in rating. Blue goes to one who insists on it, or else to who has had it less."""
        waiting = sorted(
            self.members, key=lambda member: self.random.gauss(member.rating.value, PAIRING_NOISE)
        )
        while waiting:
            one = waiting.pop()
            insists = self._insists(one)
            willing = (each for each in reversed(waiting) if not (insists and self._insists(each)))
            if other := next(willing, None):
                waiting.remove(other)
                blue, red = sorted([one, other], key=self._claim_to_blue)
                yield blue, red

    def _insists(self, member: Member) -> bool:
        return member.always_blue and not (self.limits_lead and member.blue_lead >= LONGEST_LEAD)

    def _claim_to_blue(self, one: Member) -> tuple[bool, int, int, float]:
        return not self._insists(one), one.blue_lead, one.blue_surplus, self.random.random()

    def _rate(self, blue: Member, red: Member, position: Position) -> Played:
        game = RatedGame(blue.rating, red.rating, blue_score(position))
        blue.ratings.append(rate(game.blue, [(game.red, game.score)], self.advantage))
        red.ratings.append(rate(game.red, [(game.blue, 1 - game.score)], -self.advantage))
        blue.blue_surplus += 1
        red.blue_surplus -= 1
        blue.blue_lead, red.blue_lead = blue.blue_lead + 1, max(0, red.blue_lead - 1)
        return Played(blue, red, position, game)
