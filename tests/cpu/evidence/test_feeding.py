import pytest

from cpu.evidence.feeding import Loss, fed, is_gift
from games.rules import Ending, Position

LONG = "e3 a1 e4 a3 i1 a5 i3 c1 i5 c7"


@pytest.mark.parametrize(
    ("moves", "ending", "was_lost", "expected"),
    [
        ("e5 a1", Ending.TIME, True, True),
        (LONG, Ending.RESIGNATION, False, True),
        (LONG, Ending.RESIGNATION, True, False),
        (LONG, Ending.TIME, False, False),
        (f"{LONG} e5", Ending.THREE, True, True),
        (f"{LONG} e6 g1 e5", Ending.FOUR, True, False),
    ],
)
def test_a_gift_is_a_game_lost_without_a_fight(moves, ending, was_lost, expected):
    assert is_gift(Position.after(moves.split()), ending, was_lost=was_lost) is expected


@pytest.mark.parametrize(
    ("losses", "winners"),
    [
        ([Loss(1, 10, True)] * 5 + [Loss(2, 10, False)] * 20, [1]),
        ([Loss(1, 10, True)] * 4, []),
        ([Loss(n, 10, True) for n in range(10)], []),
        ([Loss(1, 10, True)] * 5 + [Loss(1, 10, False)] * 5, []),
        ([Loss(1, 1, True)] * 10, []),
    ],
)
def test_feeding_takes_many_gifts_to_one_opponent_that_bring_points(losses, winners):
    assert list(fed(losses)) == winners
