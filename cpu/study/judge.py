"""The engine as a judge of positions. Limits are node counts, so a busy machine proves as much."""

from collections.abc import Callable

from cpu.engine.bitboard import safe_moves, stones_of
from cpu.engine.geometry import cell_of
from cpu.engine.openings import proved_result
from cpu.engine.player import Player
from cpu.engine.scores import PROVED, WIN, chance_of
from cpu.engine.searcher import Limits, Report
from cpu.verdicts import Judgement, Verdict
from games.levels import Level
from games.rules import Cell, Position

# An estimate stops short of the ends of the scale, which belong to proofs.
SUREST_ESTIMATE = 0.95
# A line that is not proved to end is shown only this far.
OPEN_LINE_PLIES = 6


class Judge:
    def __init__(self, engine: Player, check: Callable[[], None] = lambda: None) -> None:
        """`check` is called before each search, and ends the work by raising."""
        self._engine, self._check = engine, check

    def forget(self) -> None:
        """So that what is found next does not depend on earlier searches."""
        self._engine.searcher.forget()

    def position(self, position: Position, nodes: int) -> Judgement:
        if position.outcome:
            return Judgement.proved(Verdict.of(position.outcome.result, position.turn), within=0)
        self._check()
        report = self._engine.think(position, Level.ADVANCED, 0, Limits(nodes=nodes))
        move = cell_of(report.move)
        if report.score is None:  # The only move that does not lose at once.
            return self.position(position.play(move), nodes).before(move)
        if verdict := proved_by(report):
            return Judgement.proved(verdict, move, _moves_to_win(position, report.score))
        if Verdict.of(proved_result(position), position.turn) is Verdict.LOSS:
            return Judgement.proved(Verdict.LOSS, move)
        chance = 0.5 + (chance_of(report.score) - 0.5) * (2 * SUREST_ESTIMATE - 1)
        return Judgement(Verdict.OPEN, chance, move)

    def move(self, position: Position, cell: Cell, nodes: int) -> Judgement:
        """What a move leads to, for the side that makes it."""
        return self.position(position.play(cell), nodes).before(cell)

    def natural_move(self, position: Position) -> Cell | None:
        """The safe move that the network likes best before any search."""
        stones = stones_of(position)
        liking = self._engine.searcher.first_impressions(*stones, safe_moves(*stones))
        return cell_of(max(liking, key=lambda move: liking[move])) if liking else None

    def line(self, position: Position, first: Judgement, nodes: int) -> list[Cell]:
        """Best play from a position that has been judged: to the end, as far as it is proved."""
        cells, judgement = [], first
        while judgement.move:
            cells.append(judgement.move)
            position = position.play(judgement.move)
            if judgement.verdict is Verdict.OPEN and len(cells) >= OPEN_LINE_PLIES:
                break
            last, judgement = judgement, self.position(position, nodes)
            # A guess could throw the win away, and the line would then belie its own verdict.
            if last.verdict is not Verdict.OPEN and judgement.verdict is Verdict.OPEN:
                break
        return cells

    def threats_to_win(self, position: Position) -> int | None:
        """How many threats the mover's shortest winning chain takes: 0 with a four to make."""
        if position.win_cells():
            return 0
        self._check()
        chain = None if position.outcome else self._engine.searcher.chain(*stones_of(position))
        return chain.depth if chain else None

    def moves_to_win(self, position: Position, nodes: int) -> int | None:
        """The length of the win that a search finds without the book, whose wins have none."""
        if (threats := self.threats_to_win(position)) is not None:
            return threats + 1
        if position.outcome or not safe_moves(*stones_of(position)):
            return None
        score = self._engine.searcher.search(*stones_of(position), Limits(nodes=nodes)).score
        return _moves_to_win(position, score) if score and score > 0 else None


def _moves_to_win(position: Position, score: int) -> int | None:
    """The winner's moves until the loser has no safe one, and one more for the four."""
    if abs(score) <= PROVED:  # A draw, or a proof that gives no length, such as the book's.
        return None
    return (WIN - abs(score) - len(position.moves) + 1) // 2 + 1


def proved_by(report: Report) -> Verdict | None:
    if not report.exact or report.score is None:
        return None
    if abs(report.score) < PROVED:
        return Verdict.DRAW
    return Verdict.WIN if report.score > 0 else Verdict.LOSS
