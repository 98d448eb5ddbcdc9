"""Answering a question about one position."""

from cpu.findings import Answer
from cpu.study.judge import Judge
from cpu.verdicts import Judgement, Verdict
from games.rules import Position

POSITION_NODES = 800_000
CELL_NODES = 40_000
LINE_NODES = 50_000


def best_play(judge: Judge, position: Position) -> Answer:
    return _answer(judge, position, judge.position(position, POSITION_NODES))


def every_cell(judge: Judge, position: Position) -> Answer:
    """Also the verdict on each move. What is proved of the whole and of the parts is combined."""
    whole = judge.position(position, POSITION_NODES)
    moves = position.legal_moves()
    if whole.verdict is Verdict.LOSS:
        cells = dict.fromkeys(moves, Verdict.LOSS)
    else:
        cells = {cell: judge.move(position, cell, CELL_NODES).verdict for cell in moves}
    if whole.move and whole.verdict is not Verdict.OPEN:
        cells[whole.move] = whole.verdict
    elif cells:
        preference = [Verdict.WIN, Verdict.OPEN, Verdict.DRAW, Verdict.LOSS]
        best = min(cells, key=lambda cell: (preference.index(cells[cell]), cell != whole.move))
        whole = Judgement(cells[best], whole.chance, best)
    answer = _answer(judge, position, whole)
    answer.cells = {cell.name: verdict for cell, verdict in cells.items()}
    return answer


def _answer(judge: Judge, position: Position, judgement: Judgement) -> Answer:
    line = judge.line(position, judgement, LINE_NODES)
    return Answer(judgement.verdict, [cell.name for cell in line])
