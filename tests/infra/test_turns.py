from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from infra.realtime import turns


@pytest.fixture
def waiter():
    """Takes a turn in another thread."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda: thread.submit(turns.taking_turn()(lambda: "had a turn"))


@pytest.mark.parametrize("earlier", [turns.going_first, turns.taking_turn])
def test_a_turn_comes_after_the_work_under_way(monkeypatch, waiter, earlier):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    with earlier():
        later = waiter()
        assert not wait([later], 0.1).done
    assert later.result(30) == "had a turn"


def test_work_that_hangs_holds_up_no_one_for_long(waiter):
    with turns.going_first(), turns.taking_turn():
        assert waiter().result(30) == "had a turn"


def test_work_that_fails_gives_up_its_turn(monkeypatch, waiter):
    monkeypatch.setattr(turns, "TURN_SECONDS", 60)
    with pytest.raises(KeyError), turns.taking_turn():
        raise KeyError
    assert waiter().result(30) == "had a turn"
