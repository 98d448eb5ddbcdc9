"""The verdicts that reviews and analyses show agree with an exact solver's."""

import pytest

from cpu.lines import frames
from cpu.study import analysis
from cpu.study.review import review_game
from cpu.verdicts import Verdict
from games.rules import Position, Side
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


def test_no_cell_is_marked_wrongly(judge):
    for case in cases.load("positions")[::4]:
        cells = analysis.every_cell(judge, position_of(case)).cells
        keeping = {cell for cell, verdict in cells.items() if verdict == case["result"]}
        unsettled = {cell for cell, verdict in cells.items() if verdict is Verdict.OPEN}
        assert set() < keeping <= set(case["best"]) <= keeping | unsettled, case


def test_a_review_proves_nothing_false(judge):
    for case in cases.load("verdicts")[::12]:
        position = position_of(case)
        verdict = review_game(judge, position, lambda done: None).standings[-1].verdict
        assert (verdict if position.turn is Side.BLUE else verdict.reversed) == case["result"]


def test_an_unsettled_position_is_only_estimated(judge):
    judgement = judge.position(Position.after(["a1", "i5"]), nodes=100)
    assert judgement.verdict is Verdict.OPEN
    assert 0 < judgement.chance < 1


def test_a_line_marks_its_threats_and_forced_replies():
    line = frames(Position.after(["e1", "d4", "e2", "f4"]), ["e4", "e3", "a1", "c3", "a3"])
    assert [(frame["role"], frame["gaps"]) for frame in line[:3]] == [
        ("threat", ["e3"]),
        ("forced", []),
        ("quiet", []),
    ]


@pytest.mark.parametrize("case", cases.load("positions")[:4], ids=lambda case: case["moves"])
def test_the_turning_point_is_the_move_that_threw_the_game_away(judge, case):
    position = position_of(case)
    blunder = next(
        cell
        for cell in position.legal_moves()
        if cell not in position.lose_cells()
        and judge.move(position, cell, 50_000).verdict == "loss"
    )
    after = position.play(blunder)
    game = Position.after([*map(str, after.moves), *analysis.best_play(judge, after).line])
    progress = []
    point = review_game(judge, game, progress.append).turning_point
    assert (point.ply, point.slip) == (len(position.moves), "lost")
    assert point.better in case["best"]
    assert frames(after, point.line)[-1]["result"] == after.turn
    assert progress == sorted(progress)


def test_in_a_game_lost_from_the_first_stone_it_is_where_the_threats_began(judge):
    start = Position.after(["e5", "a1"])
    game = Position.after(["e5", "a1", *analysis.best_play(judge, start).line])
    point = review_game(judge, game, lambda done: None).turning_point
    assert (point.slip, point.better_verdict) == ("allowed_chain", "loss")
    assert judge.threats_to_win(game.rewound(point.ply + 1))


def test_a_game_without_moves_has_no_turning_point(judge):
    assert review_game(judge, Position(), lambda done: None).turning_point is None
