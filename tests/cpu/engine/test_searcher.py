from itertools import chain, count, cycle, repeat
from random import Random
from unittest.mock import Mock

import pytest

from cpu.engine.bitboard import safe_moves, stones_of
from cpu.engine.geometry import cell_of, each, set_of
from cpu.engine.scores import DRAW, PROVED
from cpu.engine.searcher import RESCUE_NODES, Limits, Report
from games.rules import Cell, Position
from tests import cases

BALANCED = Position.after(["c4", "d5"])
# Any change to the search or the weights moves this. Change it only together with a match result.
SIGNATURE = 43_941


def verdict_of(report):
    if not report.exact:
        return None
    return "draw" if report.score == DRAW else "win" if report.score >= PROVED else "loss"


def test_a_fixed_depth_visits_a_fixed_number_of_nodes(searcher):
    assert searcher.search(*stones_of(BALANCED), Limits(depth=10)).nodes == SIGNATURE


def test_forgetting_restores_the_first_state(searcher):
    first = searcher.search(*stones_of(BALANCED), Limits(depth=7))
    searcher.vary(Random(1))
    searcher.forget()
    assert searcher.search(*stones_of(BALANCED), Limits(depth=7)) == first


def test_solved_positions_get_their_true_verdict(searcher):
    for case in cases.load("verdicts"):
        position = Position.after(case["moves"].split())
        report = searcher.search(*stones_of(position), Limits(nodes=20_000_000))
        assert verdict_of(report) == case["result"], case


@pytest.mark.parametrize("nodes", [1, 50, 5_000])
def test_any_node_limit_is_kept_and_still_gives_a_safe_move(searcher, nodes):
    report = searcher.search(*stones_of(BALANCED), Limits(nodes=nodes))
    assert report.move & safe_moves(*stones_of(BALANCED))
    assert report.nodes < nodes + RESCUE_NODES


@pytest.mark.parametrize(
    ("moves", "tempting"),
    [("g7 i5 c5 f7 d5", "f4"), ("a4 b1 f4 e9 e4", "e6"), ("e5 c4 b6 a4 d4", "d5")],
)
def test_a_search_that_is_cut_off_shuns_a_move_it_has_refuted(searcher, moves, tempting):
    position, losing = stones_of(Position.after(moves.split())), set_of([Cell.named(tempting)])
    assert searcher.search(*position, Limits(nodes=5_000)).move != losing
    assert verdict_of(searcher.search(*position, Limits(nodes=5_000), skip=~losing)) == "loss"


def test_the_clock_ends_a_search_that_has_no_other_limit(searcher):
    assert not searcher.search(*stones_of(BALANCED), Limits(seconds=0.01)).exact


def test_on_a_clock_a_move_that_keeps_changing_gets_more_time_than_a_steady_one(
    searcher, monkeypatch
):
    def rounds(moves):
        """Each takes a second."""
        choices, seconds = iter(moves), count()
        monkeypatch.setattr("cpu.engine.searcher.time", Mock(monotonic=lambda: next(seconds)))
        monkeypatch.setattr(
            searcher, "_round", lambda *given: (Report(next(choices), depth=given[2]), True)
        )
        return searcher.search(*stones_of(BALANCED), Limits(share=20)).depth

    assert rounds(repeat(2)) == 8
    assert rounds(cycle([2, 4])) == 26
    assert rounds(chain(repeat(2, 7), repeat(4))) == 11


def test_a_spent_share_of_the_clock_ends_the_search_with_its_round(searcher):
    report = searcher.search(*stones_of(BALANCED), Limits(share=0))
    searcher.forget()
    assert report == searcher.search(*stones_of(BALANCED), Limits(depth=1))


def test_each_finished_round_is_reported(searcher):
    reports = []
    searcher.search(*stones_of(BALANCED), Limits(depth=4), reports.append)
    assert [report.depth for report in reports] == [1, 2, 3, 4]


def test_a_skipped_move_is_not_chosen(searcher):
    best = searcher.search(*stones_of(BALANCED), Limits(depth=5)).move
    assert searcher.search(*stones_of(BALANCED), Limits(depth=5), skip=best).move != best


def test_the_expected_line_is_legal_and_starts_with_the_move(searcher):
    move = searcher.search(*stones_of(BALANCED), Limits(depth=8)).move
    line = searcher.line(*stones_of(BALANCED), move)
    end = Position.after(cell.name for cell in [*BALANCED.moves, *map(cell_of, line)])
    assert line[0] == move
    assert len(end.moves) > len(BALANCED.moves) + 2


def test_no_move_of_a_solved_position_gets_a_false_proof(searcher):
    proofs = 0
    for case in cases.load("positions"):
        mine, theirs = stones_of(Position.after(case["moves"].split()))
        moves = safe_moves(mine, theirs)
        for move in each(moves):
            report = searcher.search(mine, theirs, Limits(nodes=30_000), skip=moves ^ move)
            if verdict := verdict_of(report):
                assert (verdict == case["result"]) == (cell_of(move).name in case["best"]), case
                proofs += 1
    assert proofs > 3_000
