"""A game as it is written down. docs/records.md describes the format."""

from dataclasses import dataclass, field

from games.rules import Outcome, Position, Result

RESULT_MARKS = {Result.BLUE: "1-0", Result.RED: "0-1", Result.DRAW: "1/2-1/2"}


class RecordError(ValueError):
    """The text is not a record. The message names the cause and its place."""


@dataclass(frozen=True)
class Record:
    position: Position
    # From the board if the game ended there, otherwise from the tags.
    outcome: Outcome | None = None
    # A record may give a result without saying how it came about.
    result: Result | None = None
    tags: dict[str, str] = field(default_factory=dict)

    @property
    def mark(self) -> str:
        return RESULT_MARKS[self.result] if self.result else "*"
