"""Going through a finished game to find where it was decided."""

from collections.abc import Callable

from cpu.findings import Findings, Slip, Standing, TurningPoint
from cpu.study.judge import Judge
from cpu.verdicts import Judgement, Verdict
from games.rules import Position, Side

POSITION_NODES = 150_000
LINE_NODES = 100_000
# The position before the turning point gets a closer look, since it may be lost already.
CLOSER_NODES = 2_500_000
CLOSER_LOOKS = 3
NOTABLE_FALL = 0.2  # Of the estimated score.


def review_game(judge: Judge, game: Position, progress: Callable[[float], None]) -> Findings:
    return _Review(judge, game).run(progress)


class _Review:
    def __init__(self, judge: Judge, game: Position) -> None:
        self.judge, self.moves = judge, game.moves
        self.positions = [game.rewound(ply) for ply in range(len(game.moves) + 1)]
        self.judged: dict[int, Judgement] = {}  # By the number of moves played.

    def run(self, progress: Callable[[float], None]) -> Findings:
        steps = len(self.positions) + CLOSER_LOOKS
        # Backwards, so that each search finds the later positions' proofs in the table.
        for ply in reversed(range(len(self.positions))):
            self._judge(ply, POSITION_NODES)
            progress(len(self.judged) / steps)
        for look in range(CLOSER_LOOKS):
            slip = self._proved_slip()
            if slip is None or self.judged[slip].verdict is not Verdict.OPEN:
                break
            self._judge(slip, CLOSER_NODES)
            progress((len(self.judged) + look + 1) / steps)
            if self.judged[slip].verdict is not Verdict.LOSS:
                break
        standings = [self._standing(ply) for ply in range(len(self.positions))]
        return Findings(standings, self._turning_point())

    def _judge(self, ply: int, nodes: int) -> None:
        """Judge a position, and pass what is proved along the moves that were played."""
        judged, moves = self.judged, self.moves
        judged[ply] = self.judge.position(self.positions[ply], nodes)
        for n in judged.keys() & {ply - 1, ply} - {len(moves)}:
            verdicts = judged[n].verdict, judged[n + 1].verdict
            if verdicts == (Verdict.OPEN, Verdict.LOSS):
                judged[n] = Judgement.proved(Verdict.WIN, moves[n])
            elif verdicts == (Verdict.LOSS, Verdict.OPEN):
                judged[n + 1] = Judgement.proved(Verdict.WIN)

    def _standing(self, ply: int) -> Standing:
        judgement = self.judged[ply]
        if Side.to_move_after(ply) is Side.BLUE:
            return Standing(judgement.verdict, round(judgement.chance, 3))
        return Standing(judgement.verdict.reversed, round(1 - judgement.chance, 3))

    def _around(self, ply: int) -> tuple[Judgement, Judgement]:
        """How the mover stood before and after the move."""
        return self.judged[ply], self.judged[ply + 1].before(self.moves[ply])

    def _proved_slip(self) -> int | None:
        """The last move that is proved to have lost the game, or turned a win into a draw."""
        for ply in reversed(range(len(self.moves))):
            before, after = self._around(ply)
            lost = after.verdict is Verdict.LOSS and before.verdict is not Verdict.LOSS
            drawn = (before.verdict, after.verdict) == (Verdict.WIN, Verdict.DRAW)
            if lost or drawn:
                return ply
        return None

    def _turning_point(self) -> TurningPoint | None:
        if (ply := self._proved_slip()) is not None:
            lost = self.judged[ply + 1].verdict is Verdict.WIN
            return self._describe(ply, Slip.LOST if lost else Slip.MISSED_WIN)
        falls = [
            self._around(n)[0].chance - self._around(n)[1].chance for n in range(len(self.moves))
        ]
        if (ply := self._start_of_chain()) is not None:
            return self._describe(ply, Slip.ALLOWED_CHAIN)
        if max(falls, default=0) >= NOTABLE_FALL:
            return self._describe(falls.index(max(falls)), Slip.ESTIMATED)
        return None

    def _start_of_chain(self) -> int | None:
        """The loser's move from which the winner had a chain of threats at every turn."""
        start = None
        for ply in reversed(range(len(self.moves))):
            after = self.positions[ply + 1]
            if self.judged[ply + 1].verdict is Verdict.WIN:
                if not after.outcome and self.judge.threats_to_win(after) is None:
                    break
                start = ply
        return start

    def _describe(self, ply: int, slip: Slip) -> TurningPoint:
        position, played, best = self.positions[ply], self.moves[ply], self.judged[ply]
        if self.positions[ply + 1].outcome and self.moves[ply] in position.lose_cells():
            slip = Slip.THREE
        if best.move in (None, played):  # The engine would have slipped too, before it saw more.
            others = [cell for cell in position.legal_moves() if cell != played] or [played]
            judged = (self.judge.move(position, cell, LINE_NODES // 4) for cell in others)
            best = max(judged, key=lambda judgement: judgement.chance)
        line = self.judge.line(self.positions[ply + 1], self._quickest(ply + 1), LINE_NODES)
        return TurningPoint(ply, slip, str(best.move), best.verdict, [cell.name for cell in line])

    def _quickest(self, ply: int) -> Judgement:
        """The engine's own move if it can prove it; the one played may be a slower win."""
        own = self.judge.position(self.positions[ply], POSITION_NODES)
        return self.judged[ply] if own.verdict is Verdict.OPEN else own
