from itertools import product

import numpy as np

from cpu.engine.scores import INFINITE, PROVED
from cpu.engine.table import best_move_in, facts_of, look_up, recall, remember

ONE, OTHER = (0b0001, 0b0010), (0b0100, 0b1000)


def test_a_bound_answers_only_a_search_that_is_no_deeper_and_a_proof_answers_any():
    bound, proof = facts_of(-30, 1 << 60, 100, -30, 50), facts_of(-PROVED, 1, 100, -30, 50)
    assert best_move_in(bound) == 1 << 60
    assert [recall(bound, depth, -20, 50) for depth in (100, 101)] == [-30, INFINITE]
    assert recall(bound, 100, -40, 50) == INFINITE
    assert recall(proof, 9_000, -INFINITE, INFINITE) == -PROVED


def test_an_entry_that_two_threads_wrote_at_once_belongs_to_neither():
    won, lost = np.zeros((2, 1, 3), np.int64)
    remember(won, *ONE, facts_of(PROVED, 1, 100, -1, 0))
    remember(lost, *OTHER, facts_of(-PROVED, 1, 100, -1, 0))
    assert recall(look_up(won, *ONE), 0, -1, 0) == PROVED
    mixtures = [np.array([words]) for words in product(*zip(won[0], lost[0], strict=True))][1:-1]
    assert not any(look_up(each, *position) for each in mixtures for position in (ONE, OTHER))
