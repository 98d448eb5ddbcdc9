"""Going through a finished game with the engine, to find the moves that mattered."""

import math
from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from cpu.findings import Evaluation, Findings, Kind, Mark
from cpu.study.judge import Judge
from cpu.verdicts import Judgement, Verdict
from games.rules import Cell, Position, Side

POSITION_NODES = 100_000
CELL_NODES = 20_000
LINE_NODES = 30_000
# An unsettled position beside a proved one gets a closer look, since a mark hangs on it.
CLOSER_NODES = 750_000
CLOSER_LOOKS = 4
DOUBTFUL_CELLS = 2  # So many may survive a glance, and a defence still be proved the only one.
NOTABLE_FALL = 0.2  # Of the estimated score.
NOTABLY_LONGER = 2  # In the winner's moves.
JUDGING_SHARE = 0.6  # Of the progress that is reported. Marking takes the rest.


def review_game(judge: Judge, game: Position, progress: Callable[[float], None]) -> Findings:
    """The findings depend on the moves alone."""
    judge.forget()
    return _Review(judge, game).run(progress)


class _Review:
    def __init__(self, judge: Judge, game: Position) -> None:
        self.judge, self.moves = judge, game.moves
        self.positions = [game.rewound(ply) for ply in range(len(game.moves) + 1)]
        self.judged: dict[int, Judgement] = {}  # By the number of moves played.

    def run(self, progress: Callable[[float], None]) -> Findings:
        count = len(self.positions)
        # Backwards, so that each search finds the later positions' proofs in the table.
        for ply in reversed(range(count)):
            self._note(ply, self.judge.position(self.positions[ply], POSITION_NODES))
            progress(JUDGING_SHARE * len(self.judged) / count)
        self._look_closer()
        marks: dict[int, Mark] = {}
        for ply in reversed(range(len(self.moves))):
            if mark := self._mark(ply):
                marks[ply] = mark
                progress(1 - (1 - JUDGING_SHARE) * ply / count)
        for mark in self._last_weak_defences(marks):
            marks.setdefault(mark.ply, mark)
        evaluations = [self._evaluation(ply) for ply in range(count)]
        return Findings(evaluations, [marks[ply] for ply in sorted(marks)])

    def _note(self, ply: int, judgement: Judgement) -> None:
        """Keep a judgement, and pass what it proves along the moves that were played."""
        judged = self.judged
        judged[ply] = judgement
        for n in (ply - 1, ply):
            if n in judged and n + 1 in judged:
                verdicts = judged[n].verdict, judged[n + 1].verdict
                if verdicts == (Verdict.OPEN, Verdict.LOSS):
                    judged[n] = Judgement.proved(Verdict.WIN, self.moves[n])
                elif verdicts == (Verdict.LOSS, Verdict.OPEN):
                    judged[n + 1] = Judgement.proved(Verdict.WIN)

    def _look_closer(self) -> None:
        """The latest first, since those decided the game."""
        looks = CLOSER_LOOKS
        for ply in reversed(range(len(self.moves))):
            beside = [self.judged[n].verdict for n in (ply - 1, ply + 1) if n > 0]
            if looks and self.judged[ply].verdict is Verdict.OPEN and Verdict.WIN in beside:
                self._note(ply, self.judge.position(self.positions[ply], CLOSER_NODES))
                looks -= 1

    def _evaluation(self, ply: int) -> Evaluation:
        judgement = self.judged[ply]
        if Side.to_move_after(ply) is Side.BLUE:
            return Evaluation(judgement.verdict, round(judgement.chance, 3))
        return Evaluation(judgement.verdict.reversed, round(1 - judgement.chance, 3))

    def _played(self, ply: int) -> Judgement:
        return self.judged[ply + 1].before(self.moves[ply])

    def _mark(self, ply: int) -> Mark | None:
        before, after = self.judged[ply], self._played(ply)
        if before.verdict is Verdict.LOSS:
            overlooked = self._threats_needed(self.positions[ply + 1]) == 0
            return self._weak_defence(ply) if overlooked else None
        if not (kind := self._mistake(ply, before, after)):
            return self._only_defence(ply)
        better = self._better(ply)
        if before.verdict is Verdict.OPEN and better.verdict is Verdict.WIN:
            self._note(ply, better)
            kind = self._mistake(ply, better, after) or kind
        elif before.verdict is Verdict.OPEN and better.verdict is after.verdict is Verdict.LOSS:
            self._note(ply, better)  # No move holds after all.
            return self._mark(ply)
        if after.verdict is Verdict.OPEN and better.verdict is not Verdict.WIN:
            kind = Kind.SLIP  # Even if an earlier proof says that there was a win, none was found.
        if kind is Kind.SLIP and better.chance - after.chance < NOTABLE_FALL:
            return self._only_defence(ply)
        return self._describe(ply, kind, better)

    def _mistake(self, ply: int, before: Judgement, after: Judgement) -> Kind | None:
        position = self.positions[ply]
        if after.verdict is Verdict.LOSS:
            return Kind.THREE if self.moves[ply] in position.lose_cells() else Kind.LOSING
        if after.verdict is Verdict.WIN:
            missed_four = position.win_cells() and not self.positions[ply + 1].outcome
            return Kind.MISSED_WIN if missed_four else None
        if ply == 0:  # An unsettled first stone is a choice of opening.
            return None
        fell = before.chance - after.chance >= NOTABLE_FALL
        if before.verdict is Verdict.WIN:
            had_chain = self.judge.threats_to_win(position) is not None
            return Kind.MISSED_WIN if fell or had_chain else None
        return Kind.SLIP if fell else None

    def _others(self, ply: int) -> list[Cell]:
        return [cell for cell in self.positions[ply].legal_moves() if cell != self.moves[ply]]

    def _better(self, ply: int) -> Judgement:
        """The best move but the one played. It is proved lost only if they all are."""
        position, best = self.positions[ply], self.judged[ply]
        if best.move not in (None, self.moves[ply]):
            if best.verdict is not Verdict.OPEN:
                return best
            checked = self.judge.move(position, best.move, POSITION_NODES)
            if checked.verdict is not Verdict.LOSS:
                return checked
        glanced = {cell: self.judge.move(position, cell, CELL_NODES) for cell in self._others(ply)}
        for cell in sorted(glanced, key=lambda cell: -glanced[cell].chance):
            if glanced[cell].verdict is not Verdict.OPEN:
                return glanced[cell]
            checked = self.judge.move(position, cell, POSITION_NODES)
            if checked.verdict is not Verdict.LOSS:
                return checked
        return Judgement.proved(Verdict.LOSS, next(iter(glanced), self.moves[ply]))

    def _only_defence(self, ply: int) -> Mark | None:
        """Not a plain block, the last safe cell or a step in a win: those need no finding."""
        position, played = self.positions[ply], self._played(ply)
        others = sorted(set(self._others(ply)) - set(position.lose_cells()))
        after = self.positions[ply + 1]
        attacks = played.verdict is Verdict.WIN and (after.outcome or after.threat_cells())
        if position.threat_cells() or not others or attacks:
            return None

        def holding(cells: list[Cell], nodes: int) -> Iterator[Cell]:
            judged = (self.judge.move(position, cell, nodes) for cell in cells)
            return (each.move for each in judged if each.move and each.verdict is not Verdict.LOSS)

        doubtful = list(islice(holding(others, CELL_NODES), DOUBTFUL_CELLS + 1))
        if len(doubtful) > DOUBTFUL_CELLS or any(holding(doubtful, POSITION_NODES)):
            return None
        return self._describe(ply, Kind.ONLY_DEFENCE, played)

    def _last_weak_defences(self, marks: dict[int, Mark]) -> list[Mark]:
        """The loser's move, in the final lost stretch, that let the threats begin.

        A loser with nothing else to learn from is shown what only shortened the win.
        """
        end = len(self.moves)
        own = range(end - 2 if self.judged[end].verdict is Verdict.LOSS else end - 1, -1, -2)
        lost = list(takewhile(lambda ply: self.judged[ply].verdict is Verdict.LOSS, own))
        against_chains = list(filter(None, map(self._weak_defence, lost)))
        if stopping := [mark for mark in against_chains if mark.stops_chains]:
            return stopping[:1]
        if any(marks[ply].is_mistake for ply in own if ply in marks and ply not in lost):
            return []
        return [*against_chains[:1], *islice(filter(None, map(self._quick_loss, lost)), 1)]

    def _weak_defence(self, ply: int) -> Mark | None:
        """A move that threats alone beat, or beat sooner than another."""
        position = self.positions[ply]
        if (played := self._threats_needed(self.positions[ply + 1])) == math.inf:
            return None
        lasts = {cell: self._resistance(position.play(cell)) for cell in self._others(ply)}
        if mark := self._outlasted(ply, {cell: n for cell, n in lasts.items() if n > played}):
            mark.stops_chains = math.inf in lasts.values()
        return mark

    def _quick_loss(self, ply: int) -> Mark | None:
        """A move that a quiet reply beats much sooner than another."""
        position, after = self.positions[ply], self.positions[ply + 1]
        if self._threats_needed(after) < math.inf:
            return None
        enough = self._moves_needed(after) + NOTABLY_LONGER
        quiet = [cell for cell in self._others(ply) if not position.play(cell).threat_cells()]
        lasts = {c: self._moves_needed(position.play(c)) for c in quiet if enough < math.inf}
        return self._outlasted(ply, {cell: n for cell, n in lasts.items() if n >= enough})

    def _outlasted(self, ply: int, stubborn: dict[Cell, float]) -> Mark | None:
        """In a lost position. `stubborn` has the moves that last longer, with how long."""
        if not stubborn:
            return None
        position, choice = self.positions[ply], self.judged[ply].move
        # A plain defence is easier to understand than one that begins with a threat.
        better = max(
            stubborn, key=lambda c: (stubborn[c], not position.play(c).threat_cells(), c == choice)
        )
        kind = Kind.THREE if self.moves[ply] in position.lose_cells() else Kind.WEAK_DEFENCE
        mark = self._describe(ply, kind, Judgement.proved(Verdict.LOSS, better))
        mark.stubborn = _names(list(stubborn))
        return mark

    def _moves_needed(self, after: Position) -> float:
        """To beat the move just made. Infinite, if a glance does not show how."""
        moves = 0 if after.outcome else self.judge.moves_to_win(after, CELL_NODES)
        return math.inf if moves is None else moves

    def _threats_needed(self, after: Position) -> float:
        """To beat the move just made. Infinite, if threats alone are not enough."""
        threats = 0 if after.outcome else self.judge.threats_to_win(after)
        return math.inf if threats is None else threats

    def _resistance(self, after: Position) -> float:
        """As `_threats_needed`, but a threat that only puts the chain off gains nothing by that."""
        needed, gaps = self._threats_needed(after), after.threat_cells()
        if needed < math.inf or not gaps:
            return needed
        blocked = after.play(gaps[0])
        sequels = [blocked.play(cell) for cell in blocked.legal_moves()]
        return max((self._threats_needed(s) for s in sequels if not s.threat_cells()), default=0)

    def _describe(self, ply: int, kind: Kind, better: Judgement) -> Mark:
        line = self.judge.line(self.positions[ply + 1], self._quickest(ply + 1), LINE_NODES)
        if better.verdict in (Verdict.WIN, Verdict.DRAW):
            better_line = _names(self.judge.line(self.positions[ply], better, LINE_NODES))
        else:
            better_line = [str(better.move)]
        chance = round(better.chance, 3)
        return Mark(ply, kind, str(better.move), better.verdict, _names(line), better_line, chance)

    def _quickest(self, ply: int) -> Judgement:
        """The engine's own move if it can prove it; the one played may be a slower win."""
        if self.judged[ply].verdict is not Verdict.WIN:
            return self.judged[ply]
        own = self.judge.position(self.positions[ply], POSITION_NODES)
        return self.judged[ply] if own.verdict is Verdict.OPEN else own


def _names(cells: list[Cell]) -> list[str]:
    return [cell.name for cell in cells]
