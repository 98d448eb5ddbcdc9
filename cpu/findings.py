"""The engine's answers as they are stored. Cells are given by name."""

from enum import StrEnum

from msgspec import Struct

from cpu.verdicts import Verdict


class Answer(Struct):
    """About one position, for the side to move."""

    verdict: Verdict
    line: list[str]
    chance: float = 0.5
    cells: dict[str, Verdict] = {}


class Standing(Struct):
    """How Blue stood at one point of a game."""

    verdict: Verdict
    chance: float


class Slip(StrEnum):
    LOST = "lost"  # After the move the game is proved lost; before it, it was not.
    THREE = "three"  # The move made three.
    MISSED_WIN = "missed_win"  # A proved win became a proved draw.
    ALLOWED_CHAIN = "allowed_chain"  # In a game lost from its first stone, the threats began here.
    ESTIMATED = "estimated"  # Nothing is proved, but the estimate fell.


class TurningPoint(Struct):
    ply: int  # How many moves came before the slip.
    slip: Slip
    better: str
    better_verdict: Verdict
    line: list[str]  # Best play after the slip.


class Findings(Struct):
    """A game's review."""

    standings: list[Standing]  # Before the first move, and after each.
    turning_point: TurningPoint | None
