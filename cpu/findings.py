"""The engine's answers as they are stored. Cells are given by name."""

from enum import StrEnum

from msgspec import Struct

from cpu.verdicts import Verdict
from games.rules import Side


class Answer(Struct):
    """About one position, for the side to move."""

    verdict: Verdict
    line: list[str]
    chance: float


class Evaluation(Struct):
    """How Blue stood at one point of a game."""

    verdict: Verdict
    chance: float


class Kind(StrEnum):
    """Why a move is marked. Stored reviews hold these values."""

    LOSING = "losing"  # After the move the game is proved lost; before it, it was not.
    THREE = "three"  # It made three, though a safe move was left.
    MISSED_WIN = "missed_win"  # It passed up a proved win, but is not proved to lose.
    WEAK_DEFENCE = "weak_defence"  # In a position that was lost already, it made the win easy.
    SLIP = "slip"  # Nothing is proved, but the estimate fell.
    ONLY_DEFENCE = "only_defence"  # Every other move is proved to lose.


class Mark(Struct):
    """A move that mattered. The evaluations on either side of it say what it changed."""

    ply: int  # How many moves came before it.
    kind: Kind
    better: str  # Of the only defence, the move itself.
    better_verdict: Verdict
    line: list[str]  # Best play after the move.
    better_line: list[str]  # Best play from before it, beginning with `better`.
    better_chance: float
    # In a lost position: the moves that hold out longer, and whether they stop every chain.
    stubborn: list[str] = []
    stops_chains: bool = False

    @property
    def is_mistake(self) -> bool:
        return self.kind is not Kind.ONLY_DEFENCE


class Findings(Struct):
    """A game's review."""

    evaluations: list[Evaluation]  # Before the first move, and after each.
    marks: list[Mark]  # In the order of play.

    def verdict(self, plies: int, side: Side) -> Verdict:
        """For that side, after so many moves."""
        verdict = self.evaluations[plies].verdict
        return verdict if side is Side.BLUE else verdict.reversed

    def chance(self, plies: int, side: Side) -> float:
        chance = self.evaluations[plies].chance
        return chance if side is Side.BLUE else 1 - chance


class Goal(StrEnum):
    """What there was to find in a hard position. Stored comparisons hold these values."""

    CHAIN = "chain"  # A long win by threats alone.
    WIN = "win"  # A win that needs a quiet move.
    PROOF = "proof"  # Such a win from the published proof, which can be learnt by heart.
    DEFENCE = "defence"  # One of the few moves that are not proved to lose.


class Problem(Struct, frozen=True):
    """A position of a game in which the natural move fails, and another does not."""

    ply: int  # How many moves came before it.
    shape: str  # Of the position, in any orientation.
    goal: Goal
    length: int  # In the winner's moves: of the win, or of the natural move's refutation.
    best: str
    found: bool  # Whether the move that was played is as good.
