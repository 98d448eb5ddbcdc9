import sys
from functools import cache

import pytest

from bench.claims.solver import Solver
from bench.claims.tally import Tally
from cpu.verdicts import Verdict
from games.rules import Cell, Position, Result
from tests import cases

VERDICTS = [(Position.after(c["moves"].split()), c["result"]) for c in cases.load("verdicts")]
UNSETTLED = Position.after(["a1", "i5"])


@pytest.fixture(scope="module")
def solver():
    return Solver(nodes=20_000_000)


@cache
def moves_to_win(position, side):
    """By trying every move with the plain rules. Infinite if the side cannot force a win."""
    if position.outcome:
        return 0 if position.outcome.result is Result.win_for(side) else float("inf")
    after = [moves_to_win(position.play(cell), side) for cell in position.legal_moves()]
    return 1 + min(after) if position.turn is side else max(after)


def test_it_agrees_with_the_solved_verdicts(solver):
    for position, result in VERDICTS:
        finding = {"win": solver.wins, "loss": solver.loses}.get(result)
        assert finding(position) if finding else solver.result(position) is Verdict.DRAW


def test_it_proves_the_best_moves_of_solved_positions_and_no_others(solver):
    hasty = Solver(nodes=2000)
    for case in [case for case in cases.load("positions") if case["result"] == "win"][::4]:
        position = Position.after(case["moves"].split())
        assert any(solver.loses(position.play(Cell.named(name))) for name in case["best"])
        for cell in position.legal_moves():
            assert hasty.loses(position.play(cell)) in (cell.name in case["best"], None)


def test_lengths_in_endgames_are_those_that_trying_every_move_gives(solver):
    games = [case["moves"].split() for case in cases.load("games")]
    endgames = [moves[:plies] for moves in games for plies in (54, 55, 57) if len(moves) > plies]
    lengths = set()
    for position in map(Position.after, endgames):
        for side, forces in (position.turn, solver.wins), (position.turn.opponent, solver.loses):
            lengths.add(length := moves_to_win(position, side))
            assert [forces(position, n) for n in range(5)] == [length <= n for n in range(5)]
    assert len(lengths) >= 4


def test_a_threat_that_cannot_be_blocked_wins_within_two_and_no_sooner(solver):
    position = Position.after(["e3", "d5", "e4", "f4"])
    assert [solver.wins(position, moves) for moves in (1, 2, 3)] == [False, True, True]
    after = Position.after(["e3", "d5", "e4", "f4", "e6"])
    assert [solver.loses(after, moves) for moves in (0, 1)] == [False, True]
    assert solver.wins(after) is False


def test_past_its_limit_it_does_not_know():
    assert Solver(nodes=100).result(UNSETTLED) is None


def test_a_second_solver_settles_results_but_not_lengths():
    solver = Solver(nodes=100, second=f"{sys.executable} -c 'print(\"win 7\")'")
    assert solver.result(UNSETTLED) is Verdict.WIN
    assert solver.wins(UNSETTLED, 9) is None
    assert solver.loses(UNSETTLED, 9) is False


def test_the_tally_counts_each_kind_of_answer_and_names_what_is_contradicted():
    tally = Tally()
    for found in (False, False, None, True):
        tally.add("No faster win", UNSETTLED, found, expected=False)
    assert "| No faster win | 2 | 1 | 1 |" in str(tally)
    assert tally.contradicted == ["No faster win: a1i5 gives True, not False"]
