"""The engine's answers as they are stored. Cells are given by name."""

from enum import StrEnum

from msgspec import Struct, field

from cpu.verdicts import Verdict
from games.rules import Side


class Answer(Struct):
    """About one position, for the side to move."""

    verdict: Verdict
    line: list[str]
    chance: float = 0.5


class Standing(Struct):
    """How Blue stood at one point of a game."""

    verdict: Verdict
    chance: float


class Kind(StrEnum):
    """Why a move is marked. Stored reviews hold these values."""

    LOSING = "lost"  # After the move the game is proved lost; before it, it was not.
    THREE = "three"  # It made three, though a safe move was left.
    MISSED_WIN = "missed_win"  # It passed up a proved win, but is not proved to lose.
    WEAK_DEFENCE = "allowed_chain"  # In a position that was lost already, it made the win easy.
    SLIP = "estimated"  # Nothing is proved, but the estimate fell.
    ONLY_DEFENCE = "only_defence"  # Every other move is proved to lose.


class Mark(Struct):
    """A move that mattered. The standings on either side of it say what it changed."""

    ply: int  # How many moves came before it.
    kind: Kind = field(name="slip")
    better: str  # Of the only defence, the move itself.
    better_verdict: Verdict
    line: list[str]  # Best play after the move.
    better_line: list[str] = []  # Best play from before it, beginning with `better`.
    better_chance: float | None = None
    # In a lost position: the moves that hold out longer, and whether they stop every chain.
    stubborn: list[str] = []
    stops_chains: bool = False

    @property
    def is_mistake(self) -> bool:
        return self.kind is not Kind.ONLY_DEFENCE


class Findings(Struct, omit_defaults=True):
    """A game's review."""

    standings: list[Standing]  # Before the first move, and after each.
    marks: list[Mark] | None = None  # In the order of play.
    turning_point: Mark | None = None  # The one mark of a review that has no `marks`.

    @property
    def all_marks(self) -> list[Mark]:
        return self.marks or ([self.turning_point] if self.turning_point else [])

    def verdict(self, plies: int, side: Side) -> Verdict:
        """For that side, after so many moves."""
        verdict = self.standings[plies].verdict
        return verdict if side is Side.BLUE else verdict.reversed

    def chance(self, plies: int, side: Side) -> float:
        chance = self.standings[plies].chance
        return chance if side is Side.BLUE else 1 - chance
