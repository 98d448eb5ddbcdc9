import pytest

from cpu.engine.player import Player
from cpu.evidence.problems import problems_in
from cpu.findings import Goal
from cpu.study.judge import Judge
from games.rules import Position, Side


def last_move(judge, moves):
    """The problem that it answered, if there was one."""
    game = Position.after(moves.split())
    faced = problems_in(judge, game, game.turn.opponent)
    return next((each for each in faced if each.ply == len(game.moves) - 1), None)


@pytest.mark.parametrize(
    ("goal", "before", "good", "bad"),
    [
        (Goal.CHAIN, "f6 a4 f5 d4 e6 d7", "f8", "i1"),
        (Goal.WIN, "g5 f5 d4 e6", "d7", "i1"),
        (Goal.PROOF, "e5 e6 f4 f5", "c5", "i1"),
        (Goal.DEFENCE, "e7 e6 d7 h6", "g6", "i1"),
    ],
)
def test_a_position_is_as_hard_whether_or_not_its_move_was_found(judge, goal, before, good, bad):
    found, missed = (last_move(judge, f"{before} {cell}") for cell in (good, bad))
    assert (found.goal, found.found, missed.found) == (goal, True, False)
    assert (missed.goal, missed.length, missed.best) == (goal, found.length, found.best)


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param("e3 a1 e4 a3 e6 e5", id="a block"),
        pytest.param("e3 a1 e4 a3 e6 a5 e5", id="a four"),
        pytest.param("e1 d3 e2 f2 e4", id="a short chain"),
        pytest.param("e5 a1 d4", id="the opening"),
    ],
)
def test_an_easy_move_is_no_problem(judge, moves):
    assert last_move(judge, moves) is None


def test_a_win_that_the_natural_move_keeps_is_no_problem(judge, monkeypatch):
    monkeypatch.setattr(judge, "natural_move", lambda turn: judge.position(turn, 60_000).move)
    assert last_move(judge, "f6 a4 f5 d4 e6 d7 f8") is None


def test_the_natural_move_is_a_safe_one():
    judge = Judge(Player(megabytes=1))
    assert judge.natural_move(Position.after(["e3", "a1", "e4", "a3", "e6"])).name == "e5"
    assert judge.natural_move(Position.after(["e1", "d3", "e2", "f2", "e4"])) is None


def test_a_game_with_no_stones_has_no_problems(judge):
    assert problems_in(judge, Position(), Side.BLUE) == []
