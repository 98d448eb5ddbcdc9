from random import Random

from cpu.engine.openings import opening, read_table
from cpu.puzzles.drill import draw_round, question
from games.rules import CELLS, Position, Result
from games.rules.symmetry import shape


def test_every_reply_that_is_not_proved_lost_is_accepted_in_every_orientation():
    for first in CELLS:
        opened = Position().play(first)
        unproved = {c.name for c in opened.legal_moves() if not opening(opened.play(c)).result}
        assert set(question(first).replies) == unproved


def test_no_reply_is_proved_safe_as_the_page_says():
    assert {row.result for row in read_table().values()} == {None, Result.BLUE}


def test_the_best_estimate_comes_first():
    replies = question(CELLS[0]).replies
    assert next(iter(replies.items())) == ("d4", 79)
    assert list(replies.values()) == sorted(replies.values(), reverse=True)


def test_where_every_reply_is_lost_the_toughest_are_named_instead():
    lost = {cell.name for cell in CELLS if not question(cell).replies}
    assert lost == {cell.name for cell in CELLS if question(cell).toughest}
    assert lost == {"e5", "d4", "d5", "e4", "e6", "f4", "f5"}


def test_a_round_has_each_kind_once_and_rounds_reach_every_cell():
    rounds = [draw_round(Random(seed)) for seed in range(80)]
    assert all(len(each) == 9 and each[0].replies for each in rounds)
    assert len({shape(Position.after([asked.first])) for asked in rounds[0]}) == 9
    assert len({asked.first for each in rounds for asked in each}) == 61
