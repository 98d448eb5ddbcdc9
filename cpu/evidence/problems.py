"""Going through a game with the engine, to find its hard positions and who solved them.

A review will not do for this. It works backwards from the moves that were played, and so proves a
win more often when it was found. Here a position is chosen before its move is looked at.
"""

from itertools import islice

from cpu.evidence.turns import is_forced, turns_of
from cpu.findings import Goal, Problem
from cpu.study.judge import Judge
from cpu.verdicts import Judgement, Verdict
from games.rules import Cell, Position, Side
from games.rules.symmetry import shape

POSITION_NODES = 60_000
CELL_NODES = 20_000
PLAYED_NODES = 200_000  # A player may have chosen another win, which is harder to prove.
SHORTEST_CHAIN = 4  # In the winner's moves, with the four.
LONGEST = 8  # Longer wins count as this, and so do those of unstated length.
MOST_DEFENCES = 3


def problems_in(judge: Judge, game: Position, side: Side) -> list[Problem]:
    """Those that one side faced. They depend on the moves alone."""
    judge.forget()
    choices = (turn for turn in turns_of(game, side) if not is_forced(turn))
    found = (_problem(judge, turn, game.moves[len(turn.moves)]) for turn in choices)
    return [problem for problem in found if problem]


def _problem(judge: Judge, position: Position, played: Cell) -> Problem | None:
    best = judge.position(position, POSITION_NODES)
    natural = judge.natural_move(position)
    if best.verdict is Verdict.LOSS or natural in (None, best.move):
        return None
    assert natural
    ask = _win if best.verdict is Verdict.WIN else _defence
    return ask(judge, position, best, natural, played)


def _win(
    judge: Judge, position: Position, best: Judgement, natural: Cell, played: Cell
) -> Problem | None:
    def wins(cell: Cell) -> bool:
        assert best.move
        is_same = shape(position.play(cell)) == shape(position.play(best.move))
        return is_same or judge.move(position, cell, PLAYED_NODES).verdict is Verdict.WIN

    if judge.threats_to_win(position) is None:
        goal = Goal.WIN if best.within else Goal.PROOF
    elif _has_just_threatened(position) or (best.within or LONGEST) < SHORTEST_CHAIN:
        return None
    else:
        goal = Goal.CHAIN
    if wins(natural):
        return None
    found = played != natural and wins(played)
    return _describe(position, goal, best.within, best.move, found=found)


def _defence(
    judge: Judge, position: Position, best: Judgement, natural: Cell, played: Cell
) -> Problem | None:
    refuted = judge.move(position, natural, CELL_NODES)
    if refuted.verdict is not Verdict.LOSS:
        return None
    judged = (judge.move(position, cell, CELL_NODES) for cell in position.legal_moves())
    holding = (each.move for each in judged if each.verdict is not Verdict.LOSS)
    defences = list(islice(holding, MOST_DEFENCES + 1))
    if len(defences) > MOST_DEFENCES or best.move not in defences:
        return None
    return _describe(position, Goal.DEFENCE, refuted.within, best.move, found=played in defences)


def _has_just_threatened(position: Position) -> bool:
    """Then a chain may be under way, and it was seen as a whole when it began."""
    return bool(position.rewound(len(position.moves) - 1).threat_cells())


def _describe(
    position: Position, goal: Goal, length: int | None, best: Cell | None, *, found: bool
) -> Problem:
    length = min(length or LONGEST, LONGEST)
    return Problem(len(position.moves), shape(position), goal, length, str(best), found)
