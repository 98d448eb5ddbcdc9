"""A match score, with its confidence interval and the Elo difference that it implies."""

import math
from dataclasses import dataclass
from statistics import NormalDist

CONFIDENCE = 0.95
ELO_PER_TENFOLD_ODDS = 400


@dataclass
class Tally:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def add(self, points: float) -> None:
        self.wins += points == 1
        self.losses += points == 0
        self.draws += 0 < points < 1

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    def interval(self) -> tuple[float, float]:
        """Wilson's interval, which stays honest when one side wins nearly every game."""
        prior = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) ** 2 / self.games
        centre = (self.score + prior / 2) / (1 + prior)
        radius = math.sqrt(prior * self.score * (1 - self.score) + prior**2 / 4) / (1 + prior)
        low, high = centre - radius, centre + radius
        return low if self.score > 0 else 0.0, high if self.score < 1 else 1.0

    def __str__(self) -> str:
        low, high = self.interval()
        return (
            f"+{self.wins} -{self.losses} ={self.draws}, "
            f"score {self.score:.1%} ({low:.1%} to {high:.1%}), "
            f"Elo {elo(self.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})"
        )


def elo(score: float) -> float:
    if score in (0, 1):
        return math.inf if score else -math.inf
    return ELO_PER_TENFOLD_ODDS * math.log10(score / (1 - score))
