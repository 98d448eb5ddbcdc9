import random

import pytest

from accounts.models import User
from games import rankings
from games.models import CpuWins


@pytest.fixture
def players(db, redis, monkeypatch):
    """In order, with long runs of equal ratings."""
    monkeypatch.setattr(rankings, "STRIDE", 4)
    rng = random.Random(1)
    User.objects.bulk_create(
        User(name=f"p{n}", name_key=f"p{n}", rating=rng.choice([1400.1, 1500, n]), rated_games=1)
        for n in range(30)
    )
    return sorted(User.objects.all(), key=lambda user: (-user.standing, user.pk))


@pytest.mark.parametrize("milestones", [False, True])
def test_places_and_pages_are_those_of_a_plain_sort(players, milestones):
    if milestones:
        rankings.by_rating().set_milestones()
    ranking = rankings.by_rating()
    assert len(ranking) == 30
    assert [ranking.place_of(player) for player in players] == list(range(1, 31))
    assert [ranking[start : start + 3] for start in range(31)] == [
        players[start : start + 3] for start in range(31)
    ]


def test_the_top_is_exact_at_once_and_the_rest_after_the_next_sweep(players):
    rankings.by_rating().set_milestones()
    User.objects.filter(pk=players[-1].pk).update(rating=3000)
    assert rankings.by_rating()[0:4] == [players[-1], *players[:3]]
    assert rankings.by_rating().place_of(players[20]) == 21
    rankings.by_rating().set_milestones()
    assert rankings.by_rating().place_of(players[20]) == 22


def test_one_win_over_a_level_outranks_any_number_below(players):
    counts = [
        (0, 0, 0, 10**9),
        (0, 0, 1, 0),
        (0, 0, 1, 1),
        (0, 1, 0, 0),
        (1, 0, 0, 0),
        (10**9,) * 4,
    ]
    CpuWins.objects.bulk_create(
        CpuWins(user=user, **dict(zip(CpuWins.LEVELS, wins, strict=True)))
        for user, wins in zip(players, counts, strict=False)
    )
    rankings.by_cpu_wins().set_milestones()
    ranking = rankings.by_cpu_wins()
    assert [row.by_level for row in ranking[0:6]] == counts[::-1]
    assert [ranking.place_of(row) for row in ranking[0:6]] == [1, 2, 3, 4, 5, 6]
