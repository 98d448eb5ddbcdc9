from random import Random

import pytest

from bench.sequential import SequentialTest


def verdict_on(chance, random):
    """The colour decides half of the openings, and the engines the others."""
    test = SequentialTest(0, 100)
    while True:
        wins = sum(random.random() < 2 * chance - 0.5 for _ in range(2))
        test.add(0.5 if random.random() < 0.5 else wins / 2)
        if test.verdict is not None:
            return test.verdict


@pytest.mark.parametrize(("chance", "lead"), [(0.5, 0), (0.64, 100)])
def test_it_is_wrong_about_one_time_in_twenty_at_most(chance, lead):
    random = Random(1)
    verdicts = [verdict_on(chance, random) for _ in range(200)]
    assert 186 <= verdicts.count(lead) < 200


def test_a_few_equal_results_decide_nothing():
    test = SequentialTest(0, 20)
    for _ in range(3):
        test.add(1)
    assert str(test).startswith("Sequential test: undecided")
