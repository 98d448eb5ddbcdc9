"""Runs the search kernels on a position, ever deeper, within limits."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from threading import Timer

from cpu.engine.bitboard import fours, safe_moves
from cpu.engine.chains import shortest_chain
from cpu.engine.geometry import SIZE, each
from cpu.engine.jit import compile_pending
from cpu.engine.network import Weights
from cpu.engine.ordering import judge_moves
from cpu.engine.patterns import describe
from cpu.engine.scores import INFINITE, PROVED, chain_score
from cpu.engine.search import search
from cpu.engine.table import Table, best_move_in, is_won, look_up, new_table
from cpu.engine.workspace import UNLIMITED, new_workspace

ROUND = 58  # The units of depth that each round adds.
CHAIN_NODES = 1_000_000  # The most that one look for a shortest chain may take.
RESCUE_NODES = 5_000  # Spent past the limit if the search is cut off with only a lost move in hand.
TASTE_RANGE = 8  # In units of merit.
# How much of its fair share of time a search takes, by how many rounds have confirmed its move.
PATIENCE = (1.3, 1.0, 0.75, 0.55, 0.4)


@dataclass(frozen=True, slots=True)
class Limits:
    """A search ends at the first limit that it reaches, or once its result is exact."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int = UNLIMITED
    # The seconds that a usual move may have of a clock, on which the time saved is kept.
    share: float | None = None

    def is_enough(self, seconds: float, confirmed: int) -> bool:
        """Whether to begin no more rounds, once that many in a row have kept the same move."""
        patience = PATIENCE[min(confirmed, len(PATIENCE) - 1)]
        return self.share is not None and seconds >= patience * self.share


@dataclass(frozen=True, slots=True)
class Report:
    """A move, and what is known of it."""

    move: int
    score: int | None = None
    # Whether the result is proved: a win, a draw or a loss. A win may have a quicker way.
    exact: bool = False
    depth: int = 0
    nodes: int = 0


Listener = Callable[[Report], None]


class Searcher:
    """Owns the memory of a search. In every position given, the mover has no four to make."""

    def __init__(self, weights: Weights, megabytes: int = 1, table: Table | None = None) -> None:
        """It has a table of that size, unless it is given one to share."""
        compile_pending()
        self._weights = weights
        self._table = new_table(megabytes) if table is None else table
        self._work = new_workspace()
        # Apart, so that no clock and no `stop` can cut short a chain on which the proof relies.
        self._chain_work = new_workspace()

    def forget(self) -> None:
        self._table.fill(0)
        self._work = new_workspace()

    def vary(self, random: Random, taste_range: int = TASTE_RANGE) -> None:
        """Draw new preferences among equally good moves."""
        self._work.tastes[:] = random.choices(range(taste_range), k=SIZE)

    def stop(self) -> None:
        """End the search that another thread is running, if any."""
        self._work.node_limit = 0

    def chain(self, mine: int, theirs: int) -> Report | None:
        """The start of a shortest winning chain. It depends on the position alone."""
        work, stones = self._chain_work, (mine | theirs).bit_count()
        length = shortest_chain(work, mine, theirs, CHAIN_NODES)
        if not length:
            return None
        move = int(work.chain_starts[stones])
        return Report(move, chain_score(stones, length), True, length, int(work.nodes))

    def first_impressions(
        self, mine: int, theirs: int, moves: int, *, defending: bool = False
    ) -> dict[int, float]:
        """How much the network likes each of the moves, in logits, before any search.

        It likes other moves when it is told that the mover is `defending` against a chain.
        """
        describe(self._work.views[(mine | theirs).bit_count()], mine, theirs)
        judge_moves(self._work, self._weights, mine, theirs, moves, defending)
        return {move: float(self._work.logits[move.bit_length() - 1]) for move in each(moves)}

    def search(
        self,
        mine: int,
        theirs: int,
        limits: Limits,
        listener: Listener | None = None,
        skip: int = 0,
    ) -> Report:
        """The best safe move outside `skip`, of which there must be one."""
        work, moves = self._work, safe_moves(mine, theirs) & ~skip
        self._set_up(mine, theirs, limits.nodes)
        work.root_stones, work.root_moves = (mine | theirs).bit_count(), moves
        work.choice = work.refuted = 0
        report, began, confirmed = Report(moves & -moves), time.monotonic(), 0
        with self._alarm(limits.seconds):
            for depth in count(1):
                favourite = report.move
                report, finished = self._round(mine, theirs, depth, report)
                if listener and finished:
                    listener(report)
                confirmed = confirmed + 1 if report.move == favourite else 0
                enough = depth == limits.depth or limits.is_enough(
                    time.monotonic() - began, confirmed
                )
                if report.exact or not finished or enough:
                    break
        if not finished and report.score is not None and report.score <= -PROVED:
            # The first round reads no table, so it would not know what deeper ones have proved.
            work.root_moves = moves & ~work.refuted or moves
            work.node_limit = work.nodes + RESCUE_NODES
            report = replace(self._round(mine, theirs, 1, report)[0], depth=report.depth)
        return report

    def most_stubborn(self, mine: int, theirs: int, lost: Report) -> Report:
        """In a position just proved lost, the move whose known refutation is longest."""
        scores = {
            move: -self._refute(theirs, mine | move) for move in each(safe_moves(mine, theirs))
        }
        move = max(scores, key=lambda move: (scores[move], move == lost.move))
        return replace(lost, move=move, score=min(scores[move], -PROVED))

    def line(self, mine: int, theirs: int, move: int) -> list[int]:
        """The play expected to follow from a move, as far as it is known."""
        moves = []
        while move:
            moves.append(move)
            if move & fours(mine) or not move & safe_moves(mine, theirs):
                break
            mine, theirs = theirs, mine | move
            move = self._expected_move(mine, theirs)
        return moves

    def proved_move(self, mine: int, theirs: int) -> int:
        """A move that the table remembers to win, or 0."""
        facts = look_up(self._table, mine, theirs)
        return best_move_in(facts) if is_won(facts) else 0

    def _set_up(self, mine: int, theirs: int, nodes: int) -> None:
        self._work.nodes, self._work.node_limit = 0, nodes
        describe(self._work.views[(mine | theirs).bit_count()], mine, theirs)

    def _score(self, mine: int, theirs: int, depth: int) -> int:
        return search(
            self._work, self._weights, self._table, mine, theirs, depth * ROUND, -INFINITE, INFINITE
        )

    def _round(self, mine: int, theirs: int, depth: int, last: Report) -> tuple[Report, bool]:
        """What is known after searching to that depth, and whether the round was finished."""
        work = self._work
        work.guesses = 0
        score = self._score(mine, theirs, depth)
        move, nodes = int(work.choice), int(work.nodes)
        if nodes < work.node_limit:
            exact = abs(score) >= PROVED or not work.guesses
            return Report(move or last.move, score, exact, depth, nodes), True
        if move:
            last = replace(last, move=move, score=int(work.choice_score))
        return replace(last, nodes=nodes), False

    def _refute(self, mine: int, theirs: int) -> int:
        """The score of a position that is known to be won."""
        if chain := self.chain(mine, theirs):
            return chain_score((mine | theirs).bit_count(), chain.depth)
        self._set_up(mine, theirs, RESCUE_NODES)
        self._work.root_stones = -1
        return self._score(mine, theirs, 1)

    def _expected_move(self, mine: int, theirs: int) -> int:
        moves = safe_moves(mine, theirs)
        if moves.bit_count() < 2:
            return moves
        if chain := self.chain(mine, theirs):
            return chain.move
        facts = look_up(self._table, mine, theirs)
        return facts and best_move_in(facts)

    @contextmanager
    def _alarm(self, seconds: float | None) -> Iterator[None]:
        if seconds is None:
            yield
            return
        timer = Timer(seconds, self.stop)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()  # Or a late alarm could stop the next search.
