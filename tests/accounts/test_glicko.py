import pytest

from accounts.glicko import Rating, rate


def test_the_worked_example_in_glickmans_paper():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    new = rate(Rating(1500, 200, 0.06), results)
    assert new.value == pytest.approx(1464.06, abs=0.01)
    assert new.deviation == pytest.approx(151.52, abs=0.01)
    assert new.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_draw_between_equals_only_makes_them_surer():
    new = rate(Rating(), [(Rating(), 0.5)])
    assert new.value == 1500
    assert new.deviation < 350


def test_a_great_upset_raises_volatility():
    assert rate(Rating(1200, 40), [(Rating(2400, 40), 1)] * 3).volatility > 0.06
