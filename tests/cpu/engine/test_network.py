import numpy as np
import pytest

from cpu.engine.bitboard import stones_of, vacant
from cpu.engine.geometry import set_of
from cpu.engine.network import estimate_logit, shipped_weights
from cpu.engine.patterns import SLOTS, advance, describe
from cpu.engine.simd import LANE_COUNT
from cpu.engine.symmetry import EVERY_SYMMETRY, image
from games.rules import Position
from tests.cpu.engine.playouts import quiet_positions


def views_of(mine, theirs):
    views = np.zeros((2, SLOTS), np.uint16)
    describe(views, mine, theirs)
    return views


def value_of(mine, theirs):
    scratch = np.zeros(LANE_COUNT, np.float32)
    return estimate_logit(shipped_weights(), views_of(mine, theirs), vacant(mine, theirs), scratch)


def test_patterns_updated_by_a_move_equal_those_read_from_scratch():
    for position in quiet_positions(3):
        move = position.legal_moves()[0]
        after = views_of(0, 0)
        advance(views_of(*stones_of(position)), after, set_of([move]))
        assert (after == views_of(*stones_of(position.play(move)))).all()


def test_turning_the_board_does_not_change_the_value():
    mine, theirs = stones_of(Position.after(["c2", "e5", "f7", "a1", "d3"]))
    values = [value_of(image(mine, turn), image(theirs, turn)) for turn in EVERY_SYMMETRY]
    assert values == pytest.approx([values[0]] * len(values), abs=1e-4)


def test_the_centre_is_worth_more_than_a_corner():
    centre, corner = stones_of(Position.after(["e5", "a1"]))
    assert value_of(centre, corner) > value_of(corner, centre) + 1
