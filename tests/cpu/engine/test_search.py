from cpu.engine.bitboard import stones_of
from cpu.engine.network import shipped_weights
from cpu.engine.patterns import describe
from cpu.engine.scores import INFINITE, PROVED
from cpu.engine.search import search
from cpu.engine.searcher import ROUND, Limits
from cpu.engine.table import EXHAUSTIVE, new_table, recall
from cpu.engine.workspace import new_workspace
from games.rules import Position
from tests import cases


def losses_noted_while_searching(mine, theirs):
    work, table = new_workspace(), new_table(megabytes=1)
    work.root_stones = -1
    describe(work.views[(mine | theirs).bit_count()], mine, theirs)
    search(work, shipped_weights(), table, mine, theirs, 7 * ROUND, -INFINITE, INFINITE)
    entries = table[table[:, 2] != 0].tolist()
    return [
        (mine ^ facts, theirs ^ facts)
        for mine, theirs, facts in entries
        if recall(facts, EXHAUSTIVE, -INFINITE, INFINITE) <= -PROVED
    ]


def test_every_loss_noted_on_the_way_stands_up_to_a_search_of_its_own(searcher):
    lost = [case["moves"].split() for case in cases.load("verdicts") if case["result"] == "loss"]
    noted = [
        position
        for moves in lost
        for position in losses_noted_while_searching(*stones_of(Position.after(moves)))
    ]
    assert len(noted) > 200
    for position in noted:
        assert searcher.search(*position, Limits(nodes=5_000_000)).score <= -PROVED
