from random import Random

import pytest

from cpu.engine.bitboard import stones_of
from cpu.engine.geometry import cell_of
from cpu.engine.network import shipped_weights
from cpu.engine.parallel import ParallelSearcher
from cpu.engine.searcher import Limits
from cpu.study.judge import proved_by
from games.rules import Position
from tests import cases


@pytest.fixture
def searcher():
    """Its table is small, so that the threads often write one entry."""
    searcher = ParallelSearcher(shipped_weights(), megabytes=1, threads=3)
    searcher.vary(Random(1))
    return searcher


def test_solved_positions_get_their_true_verdict_and_a_best_move(searcher):
    for case in cases.load("positions")[::2]:
        position = Position.after(case["moves"].split())
        report = searcher.search(*stones_of(position), Limits())
        assert proved_by(report).value == case["result"], case
        assert cell_of(report.move).name in case["best"], case
