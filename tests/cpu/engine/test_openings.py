import subprocess
import sys

import pytest

from bench.proof.first_moves import FIRST_MOVES
from cpu.engine.openings import (
    balanced_first_moves,
    good_replies,
    opening,
    proved_result,
    read_table,
    should_swap,
    winning_moves,
)
from games.rules import CELLS, Cell, Position, Result
from games.rules.symmetry import SYMMETRIES, shape

FIRSTS = [Position().play(cell) for cell in CELLS]


def test_the_table_has_each_distinct_opening_once():
    shapes = {shape(first.play(cell)) for first in FIRSTS for cell in first.legal_moves()}
    assert sorted(map(shape, read_table())) == sorted(shapes)


def test_only_a_proof_is_certain():
    for row in read_table().values():
        assert row.result is {0: Result.RED, 1: Result.BLUE}.get(row.blue_chance)


def test_just_the_openings_that_blue_wins_have_a_winning_move():
    for position, row in read_table().items():
        assert bool(winning_moves(position)) == (row.result is Result.BLUE) == bool(row.third_stone)


def test_a_winning_move_turns_with_the_board():
    for symmetry in SYMMETRIES:
        cells = (CELLS[symmetry[Cell.named(name).index]] for name in ("c4", "e4", "f8"))
        game = Position.after([cell.name for cell in cells])
        assert game.moves[2] in winning_moves(game.rewound(2))
        assert proved_result(game) is Result.BLUE


@pytest.mark.parametrize("moves", ["", "c4", "c4 d4", "c4 e4 a1", "c4 e4 f8 e6"])
def test_the_table_claims_nothing_else(moves):
    position = Position.after(moves.split())
    assert (proved_result(position), winning_moves(position)) == (None, [])


def test_the_first_moves_have_the_results_that_were_proved_for_them():
    assert {first.moves[0]: opening(first).result for first in FIRSTS} == FIRST_MOVES


def test_a_balanced_first_move_is_unproved_and_nearly_even():
    rows = [opening(Position().play(cell)) for cell in balanced_first_moves()]
    assert len(rows) >= 12
    assert all(row.result is None and 0.4 < row.blue_chance < 0.6 for row in rows)


def test_a_winning_first_move_is_taken_over_and_a_corner_is_not():
    assert [should_swap(Cell.named(name)) for name in ("e5", "f4", "i5")] == [True, True, False]


@pytest.mark.parametrize(
    ("first", "kinds"), [("e5", 2), ("b2", 2), ("b3", 2), ("c4", 1), ("a1", 1)]
)
def test_red_has_a_second_kind_of_reply_unless_it_is_far_worse(first, kinds):
    after = [Position.after([first, cell.name]) for cell in good_replies(Cell.named(first))]
    assert min(2, len(set(map(shape, after)))) == kinds


def test_red_has_no_reply_that_throws_an_open_game_away():
    for first in FIRSTS:
        after = [first.play(cell) for cell in good_replies(first.moves[0])]
        assert after
        assert all(opening(each).blue_chance < opening(first).blue_chance + 0.15 for each in after)


def test_the_web_process_can_read_the_table_without_numba_or_numpy():
    script = "import sys, cpu.engine.openings; print({'numba', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
