"""Proof-number search whose every leaf is a whole alpha-beta search.

A question is a position with some moves set aside. A search either settles it or proposes a move,
which splits it in two: the position after that move, and the same position without it.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cpu.engine.bitboard import safe_moves, vacant
from cpu.engine.geometry import cell_of, each
from cpu.engine.network import Weights, shipped_weights, weights_from
from cpu.engine.scores import DRAW, POINTS_PER_LOGIT, PROVED, WIN
from cpu.engine.searcher import Limits, Report, Searcher
from cpu.engine.symmetry import EVERY_SYMMETRY, image
from games.rules import Side

QUICK_WIN_WEIGHTS_FILE = Path(__file__).with_name("quick_win_weights.npy")
EASY_LOGIT = 3  # A win that is scored so high is expected to take one more search to prove.

Wins = dict[tuple[int, int], int]  # The winner's move, by the winner's stones and the loser's.


@dataclass(frozen=True, slots=True)
class Style:
    """How the prover spreads its work. None changes what counts as a proof."""

    nodes_per_search: int = 100_000
    # Each logit below the easy one multiplies the expected work by e to this power. The true figure
    # is higher, but short proofs often begin with a move that the network thinks little of.
    steepness: float = 0.6
    # The work is also multiplied by the number of replies that no chain beats, to this power.
    crowding: float = 0.4


class Question(NamedTuple):
    """A position in which the mover has no four to make, and the moves set aside."""

    mine: int
    theirs: int
    skip: int = 0

    def parts(self, move: int) -> tuple["Question", "Question"]:
        return ask(self.theirs, self.mine | move), self._replace(skip=self.skip | move)


@dataclass(slots=True)
class Answer:
    cost: float  # The searches that a proof may still take: 0 if found, infinite if there is none.
    move: int = 0
    parts: tuple[Question, Question] | None = None

    @property
    def settled(self) -> bool:
        return self.cost in (0, math.inf)


def ask(mine: int, theirs: int) -> Question:
    """Of the moves that are images of each other, only the first is kept, as a checker does."""
    skip = 0
    for symmetry in EVERY_SYMMETRY[1:]:
        if (image(mine, symmetry), image(theirs, symmetry)) == (mine, theirs):
            moves = each(vacant(mine, theirs))
            skip |= sum(move for move in moves if cell_of(image(move, symmetry)) < cell_of(move))
    return Question(mine, theirs, skip)


def weights_for(winner: Side) -> Weights:
    """The engine's own network is content with a long, safe win, whose proof is out of reach."""
    if winner is Side.BLUE:
        return weights_from(np.load(QUICK_WIN_WEIGHTS_FILE))
    return shipped_weights()


class Prover:
    """Tries to prove wins for one side."""

    def __init__(self, searcher: Searcher, winner: Side, style: Style | None = None) -> None:
        self._searcher, self._style = searcher, style or Style()
        self._parity = int(winner is Side.RED)  # Of the number of stones, when the winner moves.
        self._answers: dict[Question, Answer] = {}
        self.wins: Wins = {}
        self.nodes = 0

    def work_on(self, question: Question) -> Iterator[Answer]:
        """Yield the answer so far after every step. The last one is settled."""
        answer = self._answer(question)
        yield answer
        while not answer.settled:
            self._improve(answer, question)
            yield answer

    def winning_move(self, mine: int, theirs: int) -> int:
        """The winner's move, however long its proof takes; or 0 if there is none."""
        if move := self.wins.get((mine, theirs)) or self._searcher.proved_move(mine, theirs):
            return move
        deque(self.work_on(ask(mine, theirs)), maxlen=0)
        return self.wins.get((mine, theirs), 0)

    def _improve(self, answer: Answer, question: Question) -> None:
        """Split the question that does most for the proof."""
        if answer.parts:
            # Either part may have been settled by way of another line.
            self._combine(answer, question)
            if answer.settled:
                return
            # An attack needs either part, so try the easier. A defence's harder part may hold.
            pick = min if self._winner_moves(question) else max
            part = pick(answer.parts, key=lambda part: self._answers[part].cost)
            self._improve(self._answers[part], part)
        else:
            answer.parts = question.parts(answer.move)
        self._combine(answer, question)

    def _combine(self, answer: Answer, question: Question) -> None:
        after, rest = (self._answer(part).cost for part in answer.parts or ())
        attacks = self._winner_moves(question)
        answer.cost = min(after, rest) if attacks else after + rest
        if attacks and not after:
            self.wins[question.mine, question.theirs] = answer.move

    def _answer(self, question: Question) -> Answer:
        if question not in self._answers:
            judge = self._judge_attack if self._winner_moves(question) else self._judge_defence
            self._answers[question] = judge(*question)
        return self._answers[question]

    def _judge_attack(self, mine: int, theirs: int, skip: int) -> Answer:
        if (mine, theirs) in self.wins:
            return Answer(0)
        report = self._searcher.chain(mine, theirs) or self._search(mine, theirs, skip)
        if not (cost := self._cost(report, report.score or DRAW)):
            self.wins[mine, theirs] = report.move
        return Answer(cost, report.move)

    def _judge_defence(self, mine: int, theirs: int, skip: int) -> Answer:
        replies = [*each(safe_moves(mine, theirs) & ~skip)]
        for reply in replies:
            if (theirs, mine | reply) in self.wins or self._searcher.chain(theirs, mine | reply):
                skip |= reply
        report = self._search(mine, theirs, skip)
        crowd = max(1, sum(not reply & skip for reply in replies)) ** self._style.crowding
        return Answer(crowd * self._cost(report, -(report.score or DRAW)), report.move)

    def _search(self, mine: int, theirs: int, skip: int) -> Report:
        if not safe_moves(mine, theirs) & ~skip:
            return Report(0, -WIN if vacant(mine, theirs) else DRAW, exact=True)
        limits = Limits(nodes=self._style.nodes_per_search)
        report = self._searcher.search(mine, theirs, limits, skip=skip)
        self.nodes += report.nodes
        return report

    def _cost(self, report: Report, winners_score: int) -> float:
        if report.exact:
            return 0 if winners_score >= PROVED else math.inf
        return 1 + math.exp(self._style.steepness * (EASY_LOGIT - winners_score / POINTS_PER_LOGIT))

    def _winner_moves(self, question: Question) -> bool:
        return (question.mine | question.theirs).bit_count() % 2 == self._parity
