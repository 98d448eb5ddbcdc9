"""The verdicts that reviews and analyses show agree with an exact solver's."""

from itertools import accumulate

import pytest

from cpu.engine.openings import read_table
from cpu.puzzles.collection import select
from cpu.study import analysis
from cpu.study.lines import frames
from cpu.study.review import review_game
from cpu.verdicts import Verdict
from games.rules import Cell, Position, Side
from tests import cases


def position_of(case):
    return Position.after(case["moves"].split())


def test_every_solved_position_gets_its_verdict_and_a_line_to_that_end(judge):
    for case in cases.load("verdicts") + cases.load("positions"):
        position = position_of(case)
        answer = analysis.best_play(judge, position)
        assert answer.verdict == case["result"], case
        winner = {"win": position.turn, "loss": position.turn.opponent, "draw": "draw"}
        assert frames(position, answer.line)[-1]["result"] == winner[case["result"]], case


def test_a_review_proves_nothing_false_on_the_way_through_a_solved_position(judge):
    for case in cases.load("verdicts")[::15]:
        position = position_of(case)
        game = Position.after([*case["moves"].split(), *analysis.best_play(judge, position).line])
        evaluations = review_game(judge, game, lambda done: None).evaluations[len(position.moves) :]
        for_blue = (
            Verdict(case["result"])
            if position.turn is Side.BLUE
            else Verdict(case["result"]).reversed
        )
        assert {evaluation.verdict for evaluation in evaluations} == {for_blue}


def test_an_unsettled_position_is_only_estimated(judge):
    judgement = judge.position(Position.after(["a1", "d4"]), nodes=100)
    assert judgement.verdict is Verdict.OPEN
    assert 0 < judgement.chance < 1


def test_a_line_that_begins_with_a_proof_holds_no_guess_of_the_winners(judge):
    for position in (position for position, row in read_table().items() if row.result):
        line = judge.line(position, judge.position(position, 1_000), 1_000)
        assert line
        for after in [*accumulate(line, Position.play, initial=position)][1::2]:
            assert judge.position(after, 2_000_000).verdict is Verdict.LOSS, after


def test_a_line_marks_its_threats_and_forced_replies():
    line = frames(Position.after(["e1", "d4", "e2", "f4"]), ["e4", "e3", "a1", "c3", "a3"])
    assert [(frame["role"], frame["gaps"]) for frame in line[:3]] == [
        ("threat", ["e3"]),
        ("forced", []),
        ("quiet", []),
    ]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("e1 i1 e2 a5 e4 c3", "miss"),
        ("e1 i1 e2 i2 e4 i4 i3", "miss"),
        ("e1 d3 e2 f2 e4 a1", "hopeless"),
        ("e1 f3 e2 h3 e4 e3", "counter"),
    ],
)
def test_a_reply_to_a_threat_is_labelled_truly(moves, expected):
    assert frames(Position(), moves.split())[-1]["role"] == expected


def test_the_defence_is_the_one_that_takes_most_threats_to_beat(judge):
    for puzzle in select(grade="5")[:10]:
        after = puzzle.position.play(puzzle.solutions[0])
        [defence, *_] = analysis.best_play(judge, after).line
        replies = [after.play(cell) for cell in set(after.legal_moves()) - set(after.lose_cells())]
        lengths = [judge.threats_to_win(reply) for reply in replies]
        if None not in lengths:
            assert judge.threats_to_win(after.play(Cell.named(defence))) == max(lengths)
