from itertools import count

from accounts.glicko import Rating
from cpu.evidence.odds import Constants, Curve, Performance, flagged_after, log_odds
from cpu.findings import Goal, Problem

CONSTANTS = Constants(
    dict.fromkeys(Goal, Curve(-1, 0.5, 0, 0)), strongest=2300, engine_finds=0.97, threshold=8
)
_shapes = count()


def game(found, missed=0, rating=1500, shape=None):
    answers = [True] * found + [False] * missed
    problems = [
        Problem(4, shape or str(next(_shapes)), Goal.WIN, 6, "e5", each) for each in answers
    ]
    return Performance(Rating(rating, 60), problems)


def games_to_flag(games, **options):
    return flagged_after(log_odds(games, CONSTANTS), CONSTANTS.threshold, **options)


def test_finding_everything_is_flagged_and_the_sooner_the_lower_the_rating():
    low, high, beyond = (
        games_to_flag([game(2, rating=rating) for _ in range(20)]) for rating in (1200, 2300, 9000)
    )
    assert 1 < low < high <= beyond < 10


def test_one_who_is_only_far_stronger_than_their_rating_is_not_flagged():
    assert games_to_flag([game(1, 1, rating=1500) for _ in range(100)]) is None


def test_an_honest_past_does_not_hide_a_cheat():
    honest = [game(n % 4 == 0, 2) for n in range(80)]
    assert 80 < games_to_flag(honest + [game(2) for _ in range(10)]) <= 85


def test_an_engine_in_one_game_of_three_is_flagged():
    assert games_to_flag([game(0, 2) if n % 3 else game(3) for n in range(60)])


def test_a_favourite_trap_counts_once():
    assert games_to_flag([game(1, shape="the same") for _ in range(100)]) is None


def test_flat_times_hasten_a_flag_and_raise_none_by_themselves():
    finds = [game(1, rating=2300) for _ in range(30)]
    assert games_to_flag(finds, is_flat=lambda _: True) < games_to_flag(finds)
    assert games_to_flag([game(0) for _ in range(100)], is_flat=lambda _: True) is None
