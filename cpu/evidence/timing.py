"""Whether a player thinks for longer when a move is harder. One who copies an engine need not."""

import math
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from cpu.evidence.turns import is_forced, turns_of
from cpu.findings import Problem
from games.rules import Position, Side

TIMED_GAMES = 10  # The latest, since a player may have begun to cheat only lately.
LEAST_MOVES = 25
FLAT_BELOW = 0.15  # A correlation.
QUICKEST = 0.5  # Seconds. Less than this says more about the network than about thought.


class Difficulty(IntEnum):
    FORCED = 0
    ORDINARY = 1
    HARD = 2


class Thought(NamedTuple):
    difficulty: Difficulty
    seconds: float


def difficulties(game: Position, side: Side, problems: Iterable[Problem]) -> dict[int, Difficulty]:
    """Of one side's moves, by how many came before."""
    hard = {problem.ply for problem in problems}
    return {len(position.moves): _difficulty(position, hard) for position in turns_of(game, side)}


def following(games: Sequence[Sequence[Thought]]) -> float | None:
    """How closely time follows difficulty, from -1 to 1, in the latest of these timed games.

    Each move is set against the others of its game, since clocks differ. None if too few tell.
    """
    levels: list[float] = []
    times: list[float] = []
    for game in games[-TIMED_GAMES:]:
        if len({each.difficulty for each in game}) > 1:
            levels += _centred([each.difficulty for each in game])
            times += _centred([math.log(max(each.seconds, QUICKEST)) for each in game])
    if len(levels) < LEAST_MOVES:
        return None
    try:
        return correlation(levels, times)
    except StatisticsError:  # Every move took the same time.
        return 0


def is_flat(games: Sequence[Sequence[Thought]]) -> bool:
    found = following(games)
    return found is not None and found < FLAT_BELOW


def _difficulty(position: Position, hard: Collection[int]) -> Difficulty:
    if is_forced(position):
        return Difficulty.FORCED
    return Difficulty.HARD if len(position.moves) in hard else Difficulty.ORDINARY


def _centred(values: Sequence[float]) -> list[float]:
    mean = fmean(values)
    return [value - mean for value in values]
