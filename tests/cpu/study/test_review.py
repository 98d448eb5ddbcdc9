"""Which moves a review marks."""

from random import Random

import pytest

from cpu.engine.player import Player
from cpu.findings import Kind
from cpu.study import analysis
from cpu.study.lines import frames
from cpu.study.review import review_game
from games.rules import Position, Side
from tests import cases
from tests.cpu.study.weak_player import weak_game


def marks_of(judge, moves):
    """By the move's number."""
    findings = review_game(judge, Position.after(moves.split()), lambda done: None)
    return {mark.ply + 1: mark for mark in findings.marks}


@pytest.mark.parametrize("case", cases.load("positions")[:4], ids=lambda case: case["moves"])
def test_the_move_that_threw_the_game_away_is_marked_with_one_that_held(judge, case):
    position = Position.after(case["moves"].split())
    blunder = next(
        cell
        for cell in position.legal_moves()
        if cell not in position.lose_cells()
        and judge.move(position, cell, 50_000).verdict == "loss"
    )
    after = position.play(blunder)
    game = Position.after([*map(str, after.moves), *analysis.best_play(judge, after).line])
    progress = []
    marks = review_game(judge, game, progress.append).marks
    mark = [mark for mark in marks if mark.kind is Kind.LOSING][-1]
    assert mark.ply == len(position.moves)
    assert mark.better in case["best"]
    assert frames(after, mark.line)[-1]["result"] == after.turn
    assert progress == sorted(progress)


@pytest.mark.parametrize(
    ("moves", "number", "kind", "better"),
    [
        ("e5 a1 e6 a2 e7", 5, Kind.THREE, None),
        ("e5 a1 d5 a2 g3 a3", 6, Kind.THREE, None),
        ("e6 d5 g6 f5 h6 f6 e4 h5 e3 e5 e1 g5", 11, Kind.LOSING, "g5"),
        ("e1 i1 e2 a5 e4 c3 g3", 7, Kind.MISSED_WIN, "e3"),
        ("f4 i3 h4 c5 f2 c7 e3", 7, Kind.MISSED_WIN, "e4"),
        ("c4 d4 h6", 3, Kind.SLIP, None),
        ("e6 d5 g6", 3, Kind.MISSED_WIN, "g4"),
        ("e5 f4 e4 f3 c5 f6 f5 c4 i5 e6 d5", 8, Kind.ONLY_DEFENCE, "c4"),
        ("g4 h2 f5 i1 f3 i2 f6 f4 h1 g3", 9, Kind.WEAK_DEFENCE, "g3"),
    ],
)
def test_each_kind_of_move_is_marked(judge, moves, number, kind, better):
    mark = marks_of(judge, moves)[number]
    assert (mark.kind, mark.better) == (kind, better or mark.better)


def test_in_a_game_lost_from_the_first_stone_it_marks_where_the_threats_began(judge):
    game = Position.after(["e5", "g3", "d4", "f3", "d2", "g4", "b2", "c3", "e2", "c2", "e4", "e3"])
    quiet, mark = review_game(judge, game, lambda done: None).marks
    assert (quiet.ply, quiet.kind, mark.ply) == (3, Kind.WEAK_DEFENCE, 5)
    assert (mark.kind, mark.better_verdict) == (Kind.WEAK_DEFENCE, "loss")
    assert judge.threats_to_win(game.rewound(mark.ply + 1))
    assert mark.better in mark.stubborn


def test_a_reply_that_only_the_table_refutes_is_marked_with_its_refutation(judge):
    mark = marks_of(judge, "c4 e4 f8")[2]
    assert (mark.kind, mark.line[0]) == (Kind.LOSING, "f8")
    assert mark.better in ("d4", "d5")


@pytest.mark.parametrize("moves", ["", "a1", "e5 d4"])
def test_an_opening_alone_has_no_mark(judge, moves):
    assert marks_of(judge, moves) == {}


def test_a_review_does_not_depend_on_what_was_searched_before(judge):
    game = Position.after(["e6", "d5", "g6", "f5", "h6", "f6"])
    first = review_game(judge, game, lambda done: None)
    judge.position(game.rewound(3), 500_000)
    assert review_game(judge, game, lambda done: None) == first


def test_a_weak_player_who_loses_is_always_given_a_mistake_and_a_better_move(judge):
    engine = Player()
    for seed, side in enumerate([*Side] * 2):
        game = weak_game(engine, 8, side, Random(seed))
        assert game.outcome.result == side.opponent
        marks = review_game(judge, game, lambda done: None).marks
        own = [m for m in marks if m.is_mistake and Side.to_move_after(m.ply) is side]
        assert own
        assert all(mark.better != game.moves[mark.ply].name for mark in own)
