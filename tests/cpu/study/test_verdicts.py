"""The verdicts that reviews and analyses show agree with an exact solver's."""

import pytest

from cpu.puzzles.collection import puzzles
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
        standings = review_game(judge, game, lambda done: None).standings[len(position.moves) :]
        for_blue = (
            Verdict(case["result"])
            if position.turn is Side.BLUE
            else Verdict(case["result"]).reversed
        )
        assert {standing.verdict for standing in standings} == {for_blue}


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


@pytest.mark.parametrize("moves", ["e5 a1 d5 a2 g3 a3", "e5 a1 e6 a2 e7"])
def test_a_careless_three_is_called_that(judge, moves):
    point = review_game(judge, Position.after(moves.split()), lambda done: None).turning_point
    assert (point.ply, point.slip, point.line) == (len(moves.split()) - 1, "three", [])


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
    for puzzle in [puzzle for puzzle in puzzles().values() if puzzle.grade == 5][:10]:
        after = puzzle.position.play(puzzle.solutions[0])
        [defence, *_] = analysis.best_play(judge, after).line
        replies = [after.play(cell) for cell in set(after.legal_moves()) - set(after.lose_cells())]
        lengths = [judge.threats_to_win(reply) for reply in replies]
        if None not in lengths:
            assert judge.threats_to_win(after.play(Cell.named(defence))) == max(lengths)
