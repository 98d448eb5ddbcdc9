"""The drill of Red's first reply, whose answers are those of the opening table."""

from dataclasses import dataclass
from functools import cache
from random import Random

from cpu.engine.openings import DISTINCT_FIRST_MOVES, good_replies
from cpu.study.openings import entries
from cpu.verdicts import Verdict
from games.rules import CELLS, Cell, Position
from games.rules.symmetry import shape


@dataclass(frozen=True)
class Question:
    first: str
    # The replies that are not proved lost, the best first, with Red's chance in percent.
    replies: dict[str, int]
    # Where there are none: the replies that took the longest search to refute.
    toughest: list[str]


def draw_round(rng: Random, begin_with: Cell | None = None) -> list[Question]:
    """One first move of each kind, in any orientation and order."""
    kinds = [kind for kind in _kinds() if begin_with not in kind]
    others = [question(rng.choice(kind)) for kind in rng.sample(kinds, len(kinds))]
    if begin_with:
        return [question(begin_with), *others]
    # A round that began with no right answer would be a poor welcome.
    opener = next(each for each in others if each.replies)
    return [opener, *(each for each in others if each is not opener)]


@cache
def question(first: Cell) -> Question:
    known = entries(Position().play(first)).values()
    replies = {each.name: each.percent for each in known if each.verdict is not Verdict.LOSS}
    toughest = [] if replies else [cell.name for cell in good_replies(first)]
    return Question(first.name, replies, toughest)


@cache
def _kinds() -> list[list[Cell]]:
    shapes = {cell.name: shape(Position().play(cell)) for cell in CELLS}
    return [
        [cell for cell in CELLS if shapes[cell.name] == shapes[name]]
        for name in DISTINCT_FIRST_MOVES
    ]
