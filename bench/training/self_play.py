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
from cpu.engine.scores import DRAW, INFINITE, PROVED, chance_of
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
class Turn:
    mine: int
    theirs: int
    candidates: int
    best: int
    win_chance: float
    # Whether later positions say anything more about this one.
    followed: bool
    nodes: int


def play_games(parameters: Floats, games: int, nodes: int, seed: int | str) -> Samples:
    player = SelfPlayer(parameters, Limits(nodes=nodes), Random(seed))
    rows = [row for _ in range(games) for row in _label(*player.play())]
    return np.array(rows, records.dtype_of(SampleFields))


class SelfPlayer:
    def __init__(self, parameters: Floats, limits: Limits, random: Random) -> None:
        self._searcher = Searcher(weights_from(parameters), MEGABYTES)
        self._work, self._limits, self.random = new_workspace(), limits, random

    def play(self) -> tuple[list[Turn], float]:
        """The turns that needed a search, and Blue's points."""
        turns: list[Turn] = []
        mine, theirs = self._opening()
        while moves := safe_moves(mine, theirs):
            if self.has_chain(mine, theirs):
                return turns, switch_for_red(1.0, mine | theirs)
            if moves.bit_count() > 1:
                turns.append(turn := self.think(mine, theirs, moves))
                moves = turn.best if turn.followed else self._stray(turn)
            mine, theirs = theirs, mine | moves
        return turns, switch_for_red(0.0 if vacant(mine, theirs) else 0.5, mine | theirs)

    def _opening(self) -> tuple[int, int]:
        plies, lead = self.random.choice(RANDOM_OPENING_PLIES), self.random.choice(OPENING_LEADS)
        while True:
            mine = theirs = 0
            while (moves := safe_moves(mine, theirs)) and (mine | theirs).bit_count() < plies:
                mine, theirs = theirs, mine | self.random.choice([*each(moves)])
            if moves and abs(self._searcher.search(mine, theirs, GLANCE).score or DRAW) < lead:
                return mine, theirs

    def _stray(self, turn: Turn) -> int:
        others = turn.candidates & ~turn.best or turn.candidates
        return self.plausible_move(turn.mine, turn.theirs, turn.candidates, others)

    def has_chain(self, mine: int, theirs: int) -> bool:
        return bool(find_chain(self._work, mine, theirs, LONGEST_CHAIN))

    def candidates(self, mine: int, theirs: int, moves: int) -> int:
        return candidates(self._work, mine, theirs, moves)[0]

    def liking(self, mine: int, theirs: int, holding: int) -> dict[int, float]:
        """The network's, for each of the moves that may hold."""
        defending = holding != safe_moves(mine, theirs)
        return self._searcher.first_impressions(mine, theirs, holding, defending=defending)

    def plausible_move(self, mine: int, theirs: int, holding: int, among: int) -> int:
        liking, moves = self.liking(mine, theirs, holding), [*each(among)]
        weights = [math.exp(liking[move] / STRAY_TEMPERATURE) for move in moves]
        return self.random.choices(moves, weights)[0]

    def think(self, mine: int, theirs: int, moves: int) -> Turn:
        report = self._searcher.search(mine, theirs, self._limits)
        score = report.score or DRAW
        stray_chance = next(chance for least, chance in STRAY_CHANCES.items() if score >= least)
        return Turn(
            mine,
            theirs,
            self.candidates(mine, theirs, moves) | report.move,
            best=0 if score <= -PROVED else report.move,
            win_chance=chance_of(score),
            followed=self.random.random() >= stray_chance,
            nodes=report.nodes,
        )


def _label(turns: list[Turn], blue_points: float) -> list[tuple[int, int, int, int, float]]:
    """Blend each search's verdict with the label of the turn after it."""
    rows = []
    for turn in reversed(turns):
        stones, label = turn.mine | turn.theirs, turn.win_chance
        if turn.followed and label < 1:
            label += HINDSIGHT * (switch_for_red(blue_points, stones) - label)
        rows.append((turn.mine, turn.theirs, turn.candidates, turn.best, label))
        blue_points = switch_for_red(label, stones)
    return rows


def switch_for_red(points: float, stones: int) -> float:
    """Turn the mover's points into Blue's, or Blue's into the mover's."""
    return 1 - points if stones.bit_count() % 2 else points
