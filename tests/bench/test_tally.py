import pytest

from bench.tally import Tally


def test_a_draw_is_half_a_point_and_three_to_one_is_191_elo():
    tally = Tally()
    for points in [1, 1, 1, 1, 1, 0.5, 0.5, 0]:
        tally.add(points)
    assert str(tally).startswith("+5 -1 =2, score 75.0%")
    assert "Elo +191" in str(tally)


def test_the_interval_is_wilsons():
    assert Tally(wins=50, losses=50).interval() == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_a_clean_sweep_still_has_a_lower_bound():
    assert str(Tally(wins=10)).endswith("(72.2% to 100.0%), Elo +inf (+166 to +inf)")
