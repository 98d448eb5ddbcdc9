from cpu.evidence.timing import Difficulty, Thought, is_flat


def games(seconds, count=10):
    """With the seconds for a forced, an ordinary and a hard move."""
    return [[*map(Thought, Difficulty, seconds)]] * count


def test_times_are_flat_unless_they_rise_with_the_difficulty():
    assert not is_flat(games([1, 5, 20]))
    assert is_flat(games([6, 5, 6]))
    assert is_flat(games([0, 0, 0]))


def test_a_few_moves_say_nothing():
    assert not is_flat(games([6, 5, 6], count=3))
    assert not is_flat([[]] * 10)


def test_only_the_latest_games_count():
    assert is_flat(games([1, 5, 20], count=50) + games([6, 5, 6]))


def test_a_longer_clock_in_the_harder_games_does_not_hide_flat_times():
    quick = [Thought(Difficulty.FORCED, 2), Thought(Difficulty.ORDINARY, 2)] * 2
    slow = [Thought(Difficulty.ORDINARY, 30), Thought(Difficulty.HARD, 30)] * 2
    assert is_flat([quick, slow] * 5)
