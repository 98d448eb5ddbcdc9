"""Labels positions by letting the engine play itself."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np

from bench.training.gradient import SampleFields, Samples
from cpu.engine import records
from cpu.engine.bitboard import safe_moves, vacant
from cpu.engine.chains import LONGEST_CHAIN, find_chain
from cpu.engine.geometry import each
from cpu.engine.network import Floats, weights_from
from cpu.engine.scores import DRAW, POINTS_PER_LOGIT, PROVED
from cpu.engine.search import candidates
from cpu.engine.searcher import Limits, Searcher
from cpu.engine.workspace import new_workspace

MEGABYTES = 2
RANDOM_OPENING_PLIES = range(1, 9)
# The chance of a random move. A search meets far worse positions than good play does.
STRAY_CHANCE = 0.1
STRAY_CHANCE_WHEN_WON = 0.5
HINDSIGHT = 0.5  # The share of a label that comes from the rest of the game.


@dataclass(frozen=True, slots=True)
class _Turn:
    mine: int
    theirs: int
    candidates: int
    best: int
    win_chance: float
    # Whether later positions say anything more about this one.
    followed: bool


def play_games(parameters: Floats, games: int, nodes: int, seed: int) -> Samples:
    player = _SelfPlayer(parameters, Limits(nodes=nodes), Random(seed))
    rows = [row for _ in range(games) for row in _label(*player.play())]
    return np.array(rows, records.dtype_of(SampleFields))


class _SelfPlayer:
    def __init__(self, parameters: Floats, limits: Limits, random: Random) -> None:
        self._searcher = Searcher(weights_from(parameters), MEGABYTES)
        self._work, self._limits, self._random = new_workspace(), limits, random

    def play(self) -> tuple[list[_Turn], float]:
        """The turns that needed a search, and Blue's points."""
        turns: list[_Turn] = []
        mine = theirs = 0
        opening_plies = self._random.choice(RANDOM_OPENING_PLIES)
        while moves := safe_moves(mine, theirs):
            if find_chain(self._work, mine, theirs, LONGEST_CHAIN):
                return turns, _switch_for_red(1.0, mine | theirs)
            if moves.bit_count() > 1 and (mine | theirs).bit_count() >= opening_plies:
                turns.append(turn := self._think(mine, theirs, moves))
                moves = turn.best if turn.followed else turn.candidates
            mine, theirs = theirs, mine | self._random.choice([*each(moves)])
        return turns, _switch_for_red(0.0 if vacant(mine, theirs) else 0.5, mine | theirs)

    def _think(self, mine: int, theirs: int, moves: int) -> _Turn:
        report = self._searcher.search(mine, theirs, self._limits)
        score = report.score or DRAW
        lost = score <= -PROVED
        strays = self._random.random() < (
            STRAY_CHANCE_WHEN_WON if score >= PROVED else STRAY_CHANCE
        )
        return _Turn(
            mine,
            theirs,
            candidates(self._work, mine, theirs, moves)[0] | report.move,
            best=0 if lost else report.move,
            win_chance=1 / (1 + math.exp(-score / POINTS_PER_LOGIT)),
            followed=not (lost or strays),
        )


def _label(turns: list[_Turn], blue_points: float) -> list[tuple[int, int, int, int, float]]:
    """Blend each search's verdict with the label of the turn after it."""
    rows = []
    for turn in reversed(turns):
        stones, label = turn.mine | turn.theirs, turn.win_chance
        if turn.followed and label < 1:
            label += HINDSIGHT * (_switch_for_red(blue_points, stones) - label)
        rows.append((turn.mine, turn.theirs, turn.candidates, turn.best, label))
        blue_points = _switch_for_red(label, stones)
    return rows


def _switch_for_red(points: float, stones: int) -> float:
    """Turn the mover's points into Blue's, or Blue's into the mover's."""
    return 1 - points if stones.bit_count() % 2 else points
