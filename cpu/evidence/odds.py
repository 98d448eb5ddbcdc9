"""Weighing a player's hard positions: does an engine explain them better than their rating does?"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from accounts.glicko import Rating
from cpu.findings import Goal, Problem

CONSTANTS_FILE = Path(__file__).with_name("constants.json")
SHARES = (1, 1 / 3)  # Of the games, that a cheat may give to an engine.
# A rating may be wrong by so many spreads, each with its log-weight. The tail is heavy (Student's
# t), since a rating lags behind whoever improves, and since a site's scale is its own.
ERRORS = {error: -2 * math.log(1 + error**2 / 3) for error in range(-2, 11)}
LEAST_SPREAD = 100  # Rating points, beside the rating's own deviation.
LUCK = 1 / 3  # Anyone is allowed this chance, since a position may have several winning moves.
MOST_A_GAME = 2.5  # Log-odds. One idea may solve several of a game's problems.
USUAL_LENGTH = 6
PROOF_LENGTH = 11  # The proof's wins have no stated length, and count as very long ones.
# What flat thinking times add to the log-odds. It is little, since many honest people play so too.
FLAT_LOG_ODDS = 1.5


class Curve(Struct, frozen=True):
    """The log-odds that an honest player solves a problem: a weight for each of `features`."""

    base: float
    rating: float
    high_rating: float
    length: float


class Constants(Struct, frozen=True):
    """`python -m bench.evidence fit` writes them."""

    curves: dict[Goal, Curve]
    strongest: int  # No one is expected to play better than this rating, whatever theirs is.
    engine_finds: float  # The share of problems. It is not all, since the judge too can err.
    threshold: float  # The log-odds at which a player is flagged.

    def chance(self, problem: Problem, rating: float) -> float:
        """That an honest player solves it."""
        curve = self.curves[curve_for(problem)]
        weighed = zip(astuple(curve), features(problem, min(rating, self.strongest)), strict=True)
        logit = sum(weight * feature for weight, feature in weighed)
        return min(max(1 / (1 + math.exp(-logit)), LUCK), self.engine_finds)


class Performance(NamedTuple):
    """One player's game, with their rating before it."""

    rating: Rating
    problems: Sequence[Problem]


@cache
def shipped_constants() -> Constants:
    return msgspec.json.decode(CONSTANTS_FILE.read_bytes(), type=Constants)


def curve_for(problem: Problem) -> Goal:
    return Goal.WIN if problem.goal is Goal.PROOF else problem.goal


def features(problem: Problem, rating: float) -> tuple[float, ...]:
    """Weak players find moves by luck, so a point of rating counts for more above the middle."""
    strength = (rating - Rating().value) / 400
    length = PROOF_LENGTH if problem.goal is Goal.PROOF else problem.length
    return 1, strength, max(strength, 0), length - USUAL_LENGTH


def without_repeats(games: Iterable[Performance]) -> Iterator[Performance]:
    """A position counts only the first time, since anyone may remember a favourite trap."""
    seen: set[str] = set()
    for rating, problems in games:
        yield Performance(rating, [each for each in problems if each.shape not in seen])
        seen.update(each.shape for each in problems)


def log_odds(games: Iterable[Performance], constants: Constants) -> Iterator[float]:
    """After each game, oldest first: how much likelier the moves are with an engine than without.

    The engine may have come in at any game. For each error of the rating and each share, a running
    sum (Page's CUSUM) keeps the likeliest start.
    """
    honest = dict(ERRORS)
    sums = {(error, share): 0.0 for error in ERRORS for share in SHARES}
    for rating, problems in without_repeats(games):
        spread = math.hypot(rating.deviation, LEAST_SPREAD)
        by_engine = _log_likelihood(problems, [constants.engine_finds] * len(problems))
        for error in ERRORS:
            chances = [constants.chance(each, rating.value + error * spread) for each in problems]
            unaided = _log_likelihood(problems, chances)
            honest[error] += unaided
            ratio = math.exp(min(by_engine - unaided, MOST_A_GAME))
            for share in SHARES:
                step = math.log(1 - share + share * ratio)
                sums[error, share] = max(0, sums[error, share] + step)
        aided = [honest[error] + total for (error, _share), total in sums.items()]
        yield _log_sum(aided) - math.log(len(SHARES)) - _log_sum([*honest.values()])


def flagged_after(
    odds: Iterable[float], threshold: float, is_flat: Callable[[int], bool] = lambda _games: False
) -> int | None:
    """How many games it takes, if they are enough.

    `is_flat` says whether, after so many, thinking time does not follow the difficulty.
    """
    for games, each in enumerate(odds, start=1):
        if each >= threshold or (each + FLAT_LOG_ODDS >= threshold and is_flat(games)):
            return games
    return None


def _log_likelihood(problems: Sequence[Problem], chances: Sequence[float]) -> float:
    pairs = zip(problems, chances, strict=True)
    return sum(math.log(chance if problem.found else 1 - chance) for problem, chance in pairs)


def _log_sum(logs: Sequence[float]) -> float:
    top = max(logs)
    return top + math.log(sum(math.exp(each - top) for each in logs))
