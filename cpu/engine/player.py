"""The CPU opponent: picks a move at any level or rung."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from cpu.engine.bitboard import fours, safe_moves, stones_of, vacant
from cpu.engine.book import Strategy, read_book
from cpu.engine.casual import Casual, beginner_move, intermediate_move, novice_move
from cpu.engine.chains import LONGEST_CHAIN
from cpu.engine.geometry import cell_of, each, set_of
from cpu.engine.network import shipped_weights
from cpu.engine.openings import good_replies, opening, winning_moves
from cpu.engine.parallel import ParallelSearcher
from cpu.engine.practised import Practised
from cpu.engine.scores import PROVED, estimate_score, loss_score
from cpu.engine.searcher import Limits, Listener, Report, Searcher
from cpu.engine.symmetry import EVERY_SYMMETRY, canonical, image, origin, to_canonical
from games.levels import TOP_RUNG, Level
from games.rules import Cell, Position, Side

DEFAULT_MEGABYTES = 64
THINKING_SECONDS = 0.95
USUAL_LIMITS = Limits(THINKING_SECONDS)
# How each rung below the top plays. After a change, run `bench.ladder`.
STYLES: dict[int, Callable[[int, int, Random], int] | Practised] = {
    1: novice_move,
    2: Casual(plies=2, noise=12, huddle=9),
    3: beginner_move,
    4: Casual(plies=3, noise=20),
    5: Casual(plies=4, noise=14),
    6: intermediate_move,
    7: Practised(chain=2, noise=3.5),
    8: Practised(chain=LONGEST_CHAIN, noise=0.5),
    9: Practised(chain=LONGEST_CHAIN, noise=0.5, nodes=36),
    10: Practised(chain=LONGEST_CHAIN, noise=0.5, nodes=140),
    11: Practised(chain=LONGEST_CHAIN, noise=0.5, nodes=650),
}


class Player:
    """Serves any number of games in turn, one move at a time."""

    def __init__(
        self, megabytes: int = DEFAULT_MEGABYTES, book: Strategy | None = None, threads: int = 1
    ) -> None:
        kind = Searcher if threads == 1 else partial(ParallelSearcher, threads=threads)
        self.searcher: Searcher = kind(shipped_weights(), megabytes)
        # The lower rungs must not profit by what Advanced has left in its hash table.
        self._small_searcher = Searcher(shipped_weights(), megabytes=1)
        self.book = read_book() if book is None else book

    def choose(self, position: Position, level: Level | int, seed: int) -> Cell:
        """The move to play in an unfinished position, at a level or at the number of a rung."""
        return cell_of(self.think(position, level, seed).move)

    def think(
        self,
        position: Position,
        level: Level | int,
        seed: int,
        limits: Limits = USUAL_LIMITS,
        listener: Listener | None = None,
    ) -> Report:
        """As `choose`, with reasons. Only Advanced heeds the limits and tells the listener."""
        mine, theirs = stones_of(position)
        random = Random(seed)
        rung = level if isinstance(level, int) else Level(level).rung
        if rung != TOP_RUNG:
            style = STYLES[rung]
            if isinstance(style, Practised):
                return Report(style.move(self._small_searcher, mine, theirs, random))
            return Report(style(mine, theirs, random))
        report = (
            _forced(mine, theirs, random)
            or self._opening_reply(position, random)
            or self._known_win(mine, theirs, random, fixed=self._may_be_in_proof(position))
            or self._search(mine, theirs, random, limits, listener)
        )
        # A win that the search finds comes first, since its length and its sequel are known.
        if not report.exact and self.book and (wins := winning_moves(position)):
            return replace(report, move=set_of([random.choice(wins)]), score=PROVED, exact=True)
        return report

    def _opening_reply(self, position: Position, random: Random) -> Report | None:
        """Red's first move, from the table of openings. It counts as part of the book."""
        if len(position.moves) != 1 or not self.book:
            return None
        reply = random.choice(good_replies(position.moves[0]))
        known = opening(position)
        if known.result:
            return Report(set_of([reply]), -PROVED if known.blue_chance else PROVED, exact=True)
        logit = math.log((1 - known.blue_chance) / known.blue_chance)
        return Report(set_of([reply]), estimate_score(logit))

    def _may_be_in_proof(self, position: Position) -> bool:
        first = self.book.get((0, 0))
        if first is None or position.turn is not Side.BLUE:
            return False
        played = set_of(position.moves[:1]) or first
        return canonical(0, played) == canonical(0, first)

    def _known_win(self, mine: int, theirs: int, random: Random, *, fixed: bool) -> Report | None:
        """A move from the book, or else a chain. Neither depends on the clock.

        The board is turned first. Turning it to its canonical form fixes the move up to symmetry,
        as the proof requires; turning it at random picks among equally short chains.
        """
        symmetry = random.choice(to_canonical(mine, theirs) if fixed else EVERY_SYMMETRY)
        turned = image(mine, symmetry), image(theirs, symmetry)
        if fixed and turned in self.book:
            report: Report | None = Report(self.book[turned], PROVED, exact=True)
        else:
            report = self.searcher.chain(*turned)
        return report and replace(report, move=origin(report.move, symmetry))

    def _search(
        self, mine: int, theirs: int, random: Random, limits: Limits, listener: Listener | None
    ) -> Report:
        self.searcher.vary(random)
        report = self.searcher.search(mine, theirs, limits, listener)
        if report.exact and report.score is not None and report.score <= -PROVED:
            return self.searcher.most_stubborn(mine, theirs, report)
        return report


def _forced(mine: int, theirs: int, random: Random) -> Report | None:
    """The move, if there is a four to make or at most one safe move."""
    stones = (mine | theirs).bit_count()
    if wins := fours(mine) & vacant(mine, theirs):
        return Report(random.choice([*each(wins)]), -loss_score(stones - 1), exact=True)
    moves = safe_moves(mine, theirs)
    if not moves:
        return Report(beginner_move(mine, theirs, random), loss_score(stones), exact=True)
    return Report(moves) if moves.bit_count() == 1 else None
