"""A sequential probability ratio test, which ends a match as soon as its result is clear.

It counts pairs of games, because the two games of an opening are far from independent.
"""

import math
from dataclasses import dataclass, field
from statistics import fmean, pvariance

from bench.tally import ELO_PER_TENFOLD_ODDS

ERROR_RATE = 0.05  # Of each of the two wrong answers.
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
# Counted in the spread, so that a few equal results do not pass for certainty.
_IMAGINED_PAIRS = (0.0, 1.0)


@dataclass
class SequentialTest:
    """Whether the first engine's lead, in Elo, is `worse` or `better`."""

    worse: float
    better: float
    _scores: list[float] = field(default_factory=list)

    def add(self, score: float) -> None:
        """The first engine's share of the points in a pair of games."""
        self._scores.append(score)

    @property
    def log_ratio(self) -> float:
        """Of the two likelihoods, taking the mean score to be normally distributed."""
        low, high = _score_at(self.worse), _score_at(self.better)
        variance = pvariance([*self._scores, *_IMAGINED_PAIRS])
        lead = fmean(self._scores) - (low + high) / 2
        return len(self._scores) * (high - low) * lead / variance

    @property
    def verdict(self) -> float | None:
        """The lead that the test accepts, if it has ended."""
        ratio = self.log_ratio
        return self.better if ratio >= BOUND else self.worse if ratio <= -BOUND else None

    def __str__(self) -> str:
        finding = "undecided" if self.verdict is None else f"accepts Elo {self.verdict:+g}"
        return f"Sequential test: {finding}, log-ratio {self.log_ratio:+.2f} of ±{BOUND:.2f}"


def _score_at(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / ELO_PER_TENFOLD_ODDS))
