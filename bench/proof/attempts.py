"""The attempt to prove one opening. It goes on in turns, and is kept in a file between them.

How long a proof takes to find is largely luck: one style may need thirty times as many nodes.
So each turn starts afresh in a style of its own, and keeps only the wins that were proved before.
"""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bench.drafts import replacing
from bench.proof.checker import RefutedError, Shape, every_defence
from bench.proof.prover import Prover, Style, Wins, ask, weights_for
from cpu.engine.bitboard import stones_of
from cpu.engine.geometry import cell_of
from cpu.engine.searcher import Searcher
from games.rules import Cell, Position, Side

MEGABYTES = 256
# Every second turn has twice this many nodes, every fourth four times, and so on.
SHORTEST_TURN = 60_000_000


@dataclass
class Attempt:
    position: Position
    winner: Side
    folder: Path
    turns: int = 0
    nodes: int = 0
    cost: float = 1  # As in the prover's last answer.
    walked: int = 0  # The games in the proof, once the checker has accepted it.
    wins: Wins = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self._path.exists():
            self.turns, self.nodes, self.cost, self.walked, wins = json.loads(
                self._path.read_text()
            )
            self.wins = {(mine, theirs): move for mine, theirs, move in wins}

    def __str__(self) -> str:
        unproved = "no win exists" if self.is_over else "not proved"
        news = f"proved in {self.walked:,} games" if self.walked else unproved
        return f"{self._path.stem}: {news}, after {self.nodes:,} nodes"

    @property
    def is_over(self) -> bool:
        return bool(self.walked) or self.cost == math.inf

    @property
    def first_move(self) -> Cell | None:
        """The winner's in the proof, if it is their turn."""
        move = self.wins.get(stones_of(self.position))
        return cell_of(move) if move else None

    def take_turn(self) -> "Attempt":
        self.turns += 1
        searcher, prover = _in_some_style(self.winner, Random(self.turns))
        prover.wins = self.wins
        for answer in prover.work_on(ask(*stones_of(self.position))):
            self.cost = answer.cost
            if prover.nodes >= SHORTEST_TURN * (self.turns & -self.turns):
                break
        self.nodes += prover.nodes
        self._keep()
        if not self.cost:
            self.walked = walk(searcher, prover, self.position, self.winner)
            self._keep()
        return self

    def _keep(self) -> None:
        wins = [(*stones, move) for stones, move in self.wins.items()]
        with replacing(self._path) as file:
            file.write(json.dumps([self.turns, self.nodes, self.cost, self.walked, wins]).encode())

    @property
    def _path(self) -> Path:
        names = [self.winner.value, *(cell.name for cell in self.position.moves)]
        return self.folder / f"{'-'.join(names)}.json"


def _in_some_style(winner: Side, random: Random) -> tuple[Searcher, Prover]:
    weights, trust = weights_for(winner), random.uniform(0.6, 1)
    weights.policy[:] *= trust  # With less, the search tries more of the moves that look poor.
    weights.steering[:] *= trust
    searcher = Searcher(weights, MEGABYTES)
    searcher.vary(random, taste_range=random.randrange(1, 50))
    nodes = random.choice([30_000, 60_000, 120_000, 250_000])
    style = Style(nodes, steepness=random.uniform(0.25, 0.7), crowding=random.uniform(0, 0.5))
    return searcher, Prover(searcher, winner, style)


def walk(searcher: Searcher, prover: Prover, position: Position, winner: Side) -> int:
    """Have the checker play every defence of an opening. Returns how many games that took."""

    def choose(position: Position) -> Cell:
        if fours := position.win_cells():
            return fours[0]
        mine, theirs = stones_of(position)
        if chain := searcher.chain(mine, theirs):
            return cell_of(chain.move)
        if blocks := position.threat_cells():
            return blocks[0]
        if move := prover.winning_move(mine, theirs):
            return cell_of(move)
        raise RefutedError(position, winner)

    won: set[Shape] = set()
    starts = [position] if position.turn is winner else map(position.play, position.legal_moves())
    return sum(1 for start in starts for _ in every_defence(choose, start, won))
