"""Proof-number search whose every leaf is a whole alpha-beta search.

A question is a position with some moves set aside. A search either settles it or proposes a move,
which splits it in two: the position after that move, and the same position without it.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cpu.engine.bitboard import safe_moves, vacant
from cpu.engine.scores import DRAW, POINTS_PER_LOGIT, PROVED, WIN
from cpu.engine.searcher import Limits, Report, Searcher
from cpu.engine.symmetry import EVERY_SYMMETRY, canonical, image

NODES_PER_SEARCH = 200_000
# A win scored at this many logits is expected to take one more search to prove...
EASY_LOGIT = 1.5
# ...and each logit less multiplies that by e to this power.
STEEPNESS = 1.5


class Question(NamedTuple):
    """A position in which the mover has no four to make, and the moves set aside."""

    mine: int
    theirs: int
    skip: int = 0


@dataclass(slots=True)
class Answer:
    """The searches it may take to prove that the mover wins, or loses. Both infinite: a draw."""

    to_win: float
    to_lose: float
    move: int = 0
    parts: tuple[Question, Question] | None = None

    @property
    def settled(self) -> bool:
        return min(self.to_win, self.to_lose) in (0, math.inf)


class Prover:
    def __init__(self, searcher: Searcher, nodes_per_search: int = NODES_PER_SEARCH) -> None:
        self._searcher, self._limits = searcher, Limits(nodes=nodes_per_search)
        self._answers: dict[Question, Answer] = {}
        self.nodes = 0

    def work_on(self, question: Question) -> Iterator[Answer]:
        """Yield the answer so far after every step. The last one is settled."""
        answer = self._answer(question)
        yield answer
        while not answer.settled:
            self._improve(answer, question, win=answer.to_win <= answer.to_lose)
            yield answer

    def winning_move(self, question: Question) -> int:
        """A move that is proved to win, however long that takes; or 0 if there is none."""
        *_, answer = self.work_on(question)
        if answer.to_win:
            return 0
        while answer.parts and self._answers[answer.parts[0]].to_lose:
            answer = self._answers[answer.parts[1]]
        return answer.move

    def _improve(self, answer: Answer, question: Question, *, win: bool) -> None:
        """Split the question that does most for a proof that the mover wins, or that it loses."""
        if answer.parts:
            after, rest = map(self._answers.__getitem__, answer.parts)
            # Either part may have been settled by way of another line.
            _combine(answer, after, rest)
            if (answer.to_win if win else answer.to_lose) in (0, math.inf):
                return
            # A win needs either part, so try the easier. A loss needs both: the harder may fail.
            if after.to_lose <= rest.to_win if win else after.to_win >= rest.to_lose:
                self._improve(after, answer.parts[0], win=not win)
            else:
                self._improve(rest, answer.parts[1], win=win)
        else:
            answer.parts = _split(question, answer.move)
        _combine(answer, *map(self._answer, answer.parts))

    def _answer(self, question: Question) -> Answer:
        if question not in self._answers:
            self._answers[question] = _answer_from(self._search(question))
        return self._answers[question]

    def _search(self, question: Question) -> Report:
        mine, theirs, skip = question
        if not safe_moves(mine, theirs) & ~skip:
            return Report(0, -WIN if vacant(mine, theirs) else DRAW, exact=True)
        chain = None if skip else self._searcher.chain(mine, theirs)
        report = chain or self._searcher.search(mine, theirs, self._limits, skip=skip)
        self.nodes += report.nodes
        return report


def _split(question: Question, move: int) -> tuple[Question, Question]:
    mine, theirs, skip = question
    for symmetry in EVERY_SYMMETRY:
        if (image(mine, symmetry), image(theirs, symmetry)) == (mine, theirs):
            skip |= image(move, symmetry)
    return Question(*canonical(theirs, mine | move)), Question(mine, theirs, skip)


def _combine(answer: Answer, after: Answer, rest: Answer) -> None:
    answer.to_win, answer.to_lose = min(after.to_lose, rest.to_win), after.to_win + rest.to_lose


def _answer_from(report: Report) -> Answer:
    score = report.score or DRAW
    if report.exact:
        to_win, to_lose = (0 if side >= PROVED else math.inf for side in (score, -score))
    else:
        logit = score / POINTS_PER_LOGIT
        to_win, to_lose = (1 + math.exp(STEEPNESS * (EASY_LOGIT - x)) for x in (logit, -logit))
    return Answer(to_win, to_lose, report.move)
