"""Labels positions by how small a proof of Blue's win would be, for the prover's network.

A label is a logit that falls with the logarithm of the proof's size. That size is estimated along
one game: each of Red's turns multiplies it by the number of replies that are about as stubborn.
"""

import math
from functools import cache
from random import Random

import numpy as np

from bench.training.gradient import SampleFields, Samples
from bench.training.self_play import SelfPlayer, Turn, switch_for_red
from cpu.engine import records
from cpu.engine.bitboard import safe_moves, stones_of
from cpu.engine.network import Floats
from cpu.engine.openings import read_table
from cpu.engine.searcher import Limits

# In logits.
AT_ONCE, OUT_OF_REACH = 6, -5
PER_LOG_SIZE = 1 / 3
LOOKED_PAST = 0.4  # What a search's score leaves out, as it counts none of the turns on its way.

MOST_STONES = 38  # A win that takes longer is out of reach.
HOPELESS = 0.01  # So is one with less of a chance than this.
SHUFFLED_PLIES = range(3, 18)
HINDSIGHT = 0.75


def play_games(parameters: Floats, games: int, nodes: int, seed: int | str) -> Samples:
    player = _QuickWinPlayer(parameters, Limits(nodes=nodes), Random(seed))
    rows = [row for _ in range(games) for row in player.label_a_game()]
    return np.array(rows, records.dtype_of(SampleFields))


class _QuickWinPlayer(SelfPlayer):
    def label_a_game(self) -> list[tuple[int, int, int, int, float]]:
        turns, logit = self._play_out(*self._start())
        rows = []
        for turn in reversed(turns):
            stones = turn.mine | turn.theirs
            searched = switch_for_red(turn.win_chance, stones)
            if stones.bit_count() % 2:
                logit -= PER_LOG_SIZE * self._doubt(turn)
            chance = HINDSIGHT * _chance(logit)
            chance += (1 - HINDSIGHT) * _chance(min(_logit(searched), AT_ONCE) - LOOKED_PAST)
            logit = _logit(chance)
            label = switch_for_red(chance, stones)
            rows.append((turn.mine, turn.theirs, turn.candidates, turn.best, label))
        return rows

    def _start(self) -> tuple[int, int]:
        """An open opening, and then some plausible moves."""
        mine, theirs = self.random.choice(_open_openings())
        for _ in range(self.random.choice(SHUFFLED_PLIES)):
            if not (moves := safe_moves(mine, theirs)) or self.has_chain(mine, theirs):
                return self._start()
            holding = self.candidates(mine, theirs, moves) or moves
            mine, theirs = theirs, mine | self.plausible_move(mine, theirs, holding, holding)
        return mine, theirs

    def _play_out(self, mine: int, theirs: int) -> tuple[list[Turn], float]:
        """The turns that needed a search, and the label of the end."""
        turns: list[Turn] = []
        while (stones := mine | theirs).bit_count() <= MOST_STONES:
            moves = safe_moves(mine, theirs)
            if not moves or self.has_chain(mine, theirs):
                return turns, AT_ONCE if switch_for_red(bool(moves), stones) else OUT_OF_REACH
            if moves.bit_count() > 1:
                turns.append(turn := self.think(mine, theirs, moves))
                blue_chance = switch_for_red(turn.win_chance, stones)
                if blue_chance == 1:
                    return turns, AT_ONCE + 1 - PER_LOG_SIZE * math.log(turn.nodes)
                if blue_chance < HOPELESS:
                    break
                moves = turn.best
            mine, theirs = theirs, mine | moves
        return turns, OUT_OF_REACH

    def _doubt(self, turn: Turn) -> float:
        """The logarithm of how many replies count: the entropy of the network's liking."""
        odds = np.exp([*self.liking(turn.mine, turn.theirs, turn.candidates).values()])
        shares = odds / odds.sum()
        return float(-shares @ np.log(shares))


@cache
def _open_openings() -> list[tuple[int, int]]:
    return [stones_of(position) for position, row in read_table().items() if not row.result]


def _chance(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


def _logit(chance: float) -> float:
    bounded = min(max(chance, _chance(OUT_OF_REACH - 1)), _chance(AT_ONCE))
    return math.log(bounded / (1 - bounded))
