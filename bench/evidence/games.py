"""A pool of games between honest and cheating programs, each judged as the site would judge it."""

from functools import cached_property
from itertools import chain, count
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

from bench.simulation.games import ADVANCED_NODES
from cpu.engine.geometry import cell_of
from cpu.engine.player import Player
from cpu.engine.searcher import Limits
from cpu.evidence.problems import problems_in
from cpu.evidence.timing import Difficulty, difficulties
from cpu.findings import Problem
from cpu.study.judge import Judge, proved_by
from cpu.verdicts import Verdict
from games.levels import TOP_RUNG
from games.rules import Cell, Position, Side

# Not the judge's limits. A cheat also has its own hash table and seeds, and the book.
CHEAT_NODES = 400_000


class Style(NamedTuple):
    """How one side plays one game."""

    rung: int
    # It has a cheat's Advanced: for every move at the top rung, and otherwise for critical ones.
    aided: bool = False


ENGINE = Style(TOP_RUNG, aided=True)


class Judged(NamedTuple):
    name: str
    position: Position
    problems: dict[Side, list[Problem]]
    difficulties: dict[Side, list[Difficulty]]


_Line = tuple[str, list[str], dict[Side, list[Problem]]]


class Pool:
    """About `size` games for each pairing of styles. Each is played when it is first drawn.

    A log keeps them for later runs. Delete it after a change to the engine or to `problems_in`.
    """

    def __init__(self, seed: int, size: int, log: Path) -> None:
        self.seed, self.size, self.log = seed, size, log
        lines = log.read_bytes().splitlines() if log.exists() else []
        self._logged = {line[0]: line for line in map(msgspec.json.Decoder(_Line).decode, lines)}
        self.drawn: dict[str, Judged] = {}

    def draw(self, blue: Style, red: Style, played: set[str], random: Random) -> Judged:
        """One whose name is not in `played`. The pool grows if they all are."""
        numbers = chain(random.sample(range(self.size), self.size), count(self.size))
        names = (f"{self.seed} {blue[:]} {red[:]} {number}" for number in numbers)
        name = next(name for name in names if name not in played)
        if name not in self.drawn:
            _, moves, problems = self._logged.get(name) or self._add(name, blue, red)
            game = Position.after(moves)
            levels = {side: [*difficulties(game, side, problems[side]).values()] for side in Side}
            self.drawn[name] = Judged(name, game, problems, levels)
        return self.drawn[name]

    def _add(self, name: str, blue: Style, red: Style) -> _Line:
        game, random = Position(), Random(name)
        for engine in (self._honest, self._cheat):
            engine.searcher.forget()
        while not game.outcome:
            game = game.play(self._move(game, blue if game.turn is Side.BLUE else red, random))
        problems = {side: problems_in(self._judge, game, side) for side in Side}
        line = name, [cell.name for cell in game.moves], problems
        with self.log.open("ab") as file:
            file.write(msgspec.json.encode(line) + b"\n")
        return line

    def _move(self, position: Position, style: Style, random: Random) -> Cell:
        seed = random.getrandbits(32)
        if style == ENGINE:
            return self._ask(position, seed)[0]
        report = self._honest.think(position, style.rung, seed, Limits(nodes=ADVANCED_NODES))
        own = cell_of(report.move)
        return self._corrected(position, own, seed) if style.aided else own

    def _corrected(self, position: Position, own: Cell, seed: int) -> Cell:
        """A move is critical if the player's own would give up a proved win, or lose."""
        best, verdict = self._ask(position, seed)
        if best == own or verdict is Verdict.LOSS:
            return own
        after = position.play(own)
        if after.outcome:
            left = Verdict.of(after.outcome.result, position.turn)
        else:
            left = self._ask(after, seed)[1].reversed
        is_critical = left is Verdict.LOSS or (verdict is Verdict.WIN and left is not Verdict.WIN)
        return best if is_critical else own

    def _ask(self, position: Position, seed: int) -> tuple[Cell, Verdict]:
        report = self._cheat.think(position, TOP_RUNG, seed, Limits(nodes=CHEAT_NODES))
        cell = cell_of(report.move)
        if report.score is None and not (after := position.play(cell)).outcome:  # It is forced.
            return cell, self._ask(after, seed)[1].reversed
        return cell, proved_by(report) or Verdict.OPEN

    @cached_property
    def _honest(self) -> Player:
        return Player(megabytes=1, book={})

    @cached_property
    def _cheat(self) -> Player:
        return Player(megabytes=4)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(Player(megabytes=2))
