"""Answering a question about one position."""

from cpu.findings import Answer
from cpu.study.judge import Judge
from games.rules import Position

POSITION_NODES = 800_000
LINE_NODES = 50_000


def best_play(judge: Judge, position: Position) -> Answer:
    judgement = judge.position(position, POSITION_NODES)
    line = judge.line(position, judgement, LINE_NODES)
    return Answer(judgement.verdict, [cell.name for cell in line], judgement.chance)
