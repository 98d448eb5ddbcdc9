from textwrap import dedent

import pytest

from games.rules import (
    CELLS,
    ROWS,
    Cell,
    GameOverError,
    OccupiedCellError,
    Position,
    UnknownCellError,
)
from games.rules.lines import FOURS, THREES
from games.rules.symmetry import shape
from tests import cases


def names(cells):
    return [cell.name for cell in cells]


def test_the_board_is_a_hexagon_of_61_cells():
    assert [len(row) for row in ROWS] == [5, 6, 7, 8, 9, 8, 7, 6, 5]
    assert CELLS[30] == Cell.named("e5")
    assert (len(FOURS), len(THREES)) == (102, 129)


@pytest.mark.parametrize("case", cases.load("games"), ids=lambda case: case["kind"])
def test_a_known_game_ends_as_recorded(case):
    *moves, last = case["moves"].split()
    before = Position.after(moves)
    outcome = before.play(Cell.named(last)).outcome
    assert names(before.lose_cells()) == case["lose_cells_before_last_move"]
    assert (outcome.result, outcome.ending) == (case["result"], case["reason"])
    assert [names(line) for line in outcome.lines] == case["lines"]


def test_move_counts_from_the_empty_board():
    counts = [0] * 4

    def walk(position):
        moves = position.legal_moves()
        counts[len(position.moves)] += len(moves)
        if len(position.moves) < 3:
            for cell in moves:
                walk(position.play(cell))

    walk(Position())
    assert counts == [61, 3_660, 215_940, 12_524_520]


def test_a_block_that_makes_three_is_a_lose_cell():
    position = Position.after(["e3", "d5", "e4", "f4", "e6"])
    assert str(position) == dedent("""\
        a     . . . . .
        b    . . . . . .
        c   . . . . . . .
        d  . . . . R . . .
        e . . B B . B . . .
        f  . . . R . . . .
        g   . . . . . . .
        h    . . . . . .
        i     . . . . .""")
    assert names(position.lose_cells()) == ["e5"]
    assert names(position.play(Cell.named("a1")).win_cells()) == ["e5"]


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ("a6", UnknownCellError),
        ("e5 e5", OccupiedCellError),
        ("a1 i1 a2 i3 a3 e5", GameOverError),
    ],
)
def test_unreadable_and_illegal_moves_are_different_errors(moves, error):
    with pytest.raises(error, match=moves[-2:]):
        Position.after(moves.split())


def test_the_first_moves_have_nine_shapes():
    assert len({shape(Position().play(cell)) for cell in CELLS}) == 9
