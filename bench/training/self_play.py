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
from cpu.engine.scores import DRAW, INFINITE, POINTS_PER_LOGIT, PROVED
from cpu.engine.search import candidates
from cpu.engine.searcher import Limits, Searcher
from cpu.engine.workspace import new_workspace

MEGABYTES = 2
RANDOM_OPENING_PLIES = range(1, 9)
# An opening is kept if this glance finds neither side ahead by more than one of the leads.
GLANCE = Limits(nodes=100)
OPENING_LEADS = (200, 200, 600)  # Points.
# The chance of a move other than the best, by the least score at which it applies. A search meets
# worse positions than good play does, and a leader who strays makes the game even again.
STRAY_CHANCES = {PROVED: 0.5, 200: 0.4, -PROVED + 1: 0.12, -INFINITE: 1}
STRAY_TEMPERATURE = 1.3  # In logits. The moves that a search tries are those that look good.
HINDSIGHT = 0.8  # The share of a label that comes from the rest of the game.


@dataclass(frozen=True, slots=True)
class _Turn:
    mine: int
    theirs: int
    candidates: int
    best: int
    win_chance: float
    # Whether later positions say anything more about this one.
    followed: bool


def play_games(parameters: Floats, games: int, nodes: int, seed: int | str) -> Samples:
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
        mine, theirs = self._opening()
        while moves := safe_moves(mine, theirs):
            if find_chain(self._work, mine, theirs, LONGEST_CHAIN):
                return turns, _switch_for_red(1.0, mine | theirs)
            if moves.bit_count() > 1:
                turns.append(turn := self._think(mine, theirs, moves))
                moves = turn.best if turn.followed else self._stray(turn)
            mine, theirs = theirs, mine | moves
        return turns, _switch_for_red(0.0 if vacant(mine, theirs) else 0.5, mine | theirs)

    def _opening(self) -> tuple[int, int]:
        plies, lead = self._random.choice(RANDOM_OPENING_PLIES), self._random.choice(OPENING_LEADS)
        while True:
            mine = theirs = 0
            while (moves := safe_moves(mine, theirs)) and (mine | theirs).bit_count() < plies:
                mine, theirs = theirs, mine | self._random.choice([*each(moves)])
            if moves and abs(self._searcher.search(mine, theirs, GLANCE).score or DRAW) < lead:
                return mine, theirs

    def _stray(self, turn: _Turn) -> int:
        others = turn.candidates & ~turn.best or turn.candidates
        defending = turn.candidates != safe_moves(turn.mine, turn.theirs)
        liking = self._searcher.first_impressions(
            turn.mine, turn.theirs, others, defending=defending
        )
        weights = [math.exp(logit / STRAY_TEMPERATURE) for logit in liking.values()]
        return self._random.choices([*liking], weights)[0]

    def _think(self, mine: int, theirs: int, moves: int) -> _Turn:
        report = self._searcher.search(mine, theirs, self._limits)
        score = report.score or DRAW
        stray_chance = next(chance for least, chance in STRAY_CHANCES.items() if score >= least)
        return _Turn(
            mine,
            theirs,
            candidates(self._work, mine, theirs, moves)[0] | report.move,
            best=0 if score <= -PROVED else report.move,
            win_chance=1 / (1 + math.exp(-score / POINTS_PER_LOGIT)),
            followed=self._random.random() >= stray_chance,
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
