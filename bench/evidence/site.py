"""A simulated site with cheats among its members. All are programs, and their times are made up."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from accounts.advantage import DEFAULT
from bench.evidence.games import ENGINE, Judged, Pool, Style
from bench.simulation.site import Member, Site
from cpu.evidence.odds import Performance
from cpu.evidence.timing import Difficulty, Thought
from games.levels import RUNGS, TOP_RUNG
from games.rules import Position, Side

ROUNDS = 100
MEMBERS_A_RUNG = 22
IMPROVERS = 24
GAMES_A_RUNG = 20  # An improver climbs a rung after so many.
CHEATS_RUNGS = (3, 6, 9)
CHEATS_ALIKE = 2
HONEST_GAMES = (0, 30)  # Before a cheat begins.
USUAL_SECONDS = 5
# A step of difficulty multiplies an honest player's time by something in this range.
STEP_FACTORS = (1, 2.5)
TIME_NOISE = 0.7  # Of the logarithm.


class Kind(StrEnum):
    STEADY = "Rungs 1 to 11"
    IMPROVER = "A rung better every 20 games"
    TOP = "Rung 12"
    ALWAYS = "Advanced always"
    CRITICAL = "Advanced at critical moves"
    THIRD = "Advanced in one game of three"


# After so many games from their first with the engine, they leave.
CHEATS = {Kind.ALWAYS: 20, Kind.CRITICAL: 30, Kind.THIRD: 60}


@dataclass(eq=False)
class Subject(Member):
    kind: Kind = Kind.STEADY
    honest_games: int = 0
    step_factor: float = 1
    performances: list[Performance] = field(default_factory=list)
    thoughts: list[list[Thought]] = field(default_factory=list)
    played: set[str] = field(default_factory=set)

    @property
    def has_left(self) -> bool:
        return len(self.performances) - self.honest_games >= CHEATS.get(self.kind, ROUNDS)

    @property
    def style(self) -> Style:
        """In the next game."""
        games = len(self.performances) - self.honest_games
        if self.kind is Kind.IMPROVER:
            return Style(self.rung + games // GAMES_A_RUNG)
        if self.kind not in CHEATS or games < 0 or (self.kind is Kind.THIRD and games % 3):
            return Style(self.rung)
        return Style(self.rung, aided=True) if self.kind is Kind.CRITICAL else ENGINE

    def note(self, game: Judged, side: Side, random: Random) -> None:
        """Copying every move takes the same time for each. Asking now and then looks honest."""
        factor = 1 if self.style == ENGINE else self.step_factor
        levels = game.difficulties[side]
        self.thoughts.append([Thought(each, _seconds(each, factor, random)) for each in levels])
        self.performances.append(Performance(self.rating, game.problems[side]))
        self.played.add(game.name)


def run(pool: Pool, number: int) -> list[Subject]:
    """One site from its first day, when all have a newcomer's rating."""
    random = Random(f"{pool.seed} {number}")
    subjects = _subjects()
    for each in subjects:
        each.step_factor = random.uniform(*STEP_FACTORS)

    def play(blue: Member, red: Member) -> Position:
        assert isinstance(blue, Subject)
        assert isinstance(red, Subject)
        game = pool.draw(blue.style, red.style, blue.played | red.played, random)
        blue.note(game, Side.BLUE, random)
        red.note(game, Side.RED, random)
        return game.position

    for _ in range(ROUNDS):
        staying = [each for each in subjects if not each.has_left]
        list(Site(staying, DEFAULT, play, random).rounds(1))
    return subjects


def _subjects() -> list[Subject]:
    lowest = RUNGS[: TOP_RUNG - ROUNDS // GAMES_A_RUNG]  # So that no improver reaches the top.
    return [
        *(
            Subject(rung, kind=Kind.TOP if rung == TOP_RUNG else Kind.STEADY)
            for rung in RUNGS
            for _ in range(MEMBERS_A_RUNG)
        ),
        *(Subject(lowest[n % len(lowest)], kind=Kind.IMPROVER) for n in range(IMPROVERS)),
        *(
            Subject(rung, kind=kind, honest_games=games)
            for kind in CHEATS
            for rung in CHEATS_RUNGS
            for games in HONEST_GAMES * CHEATS_ALIKE
        ),
    ]


def _seconds(difficulty: Difficulty, factor: float, random: Random) -> float:
    usual = USUAL_SECONDS * factor ** (difficulty - Difficulty.ORDINARY)
    return random.lognormvariate(math.log(usual), TIME_NOISE)
