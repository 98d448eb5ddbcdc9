from itertools import count

from cpu.study.heat_map import PASSES, deepen
from cpu.study.orientation import turned, turnings
from cpu.verdicts import Verdict
from games.records.reader import read_position
from games.rules import Position
from games.rules.symmetry import images
from tests import cases

UNSETTLED = read_position("b2 e5 c5 d3 g4 a1")


def lengths(heat_map, *cells):
    return [(heat_map.worths[cell].verdict, heat_map.worths[cell].within) for cell in cells]


def test_no_cell_of_a_solved_position_is_marked_wrongly(judge):
    for case in cases.load("positions")[::8]:
        position = Position.after(case["moves"].split())
        heat_map = deepen(judge, position, deepen(judge, position))
        cells = {cell: worth.verdict for cell, worth in heat_map.worths.items()}
        keeping = {cell for cell, verdict in cells.items() if verdict == case["result"]}
        unsettled = {cell for cell, verdict in cells.items() if verdict is Verdict.OPEN}
        assert set() < keeping <= set(case["best"]) <= keeping | unsettled, case
        assert (heat_map.verdict, heat_map.line[0] in keeping) == (case["result"], True), case


def test_a_length_counts_the_winners_moves(judge):
    four = deepen(judge, read_position("e3 a1 e4 a3 e6 a5"))
    assert lengths(four, "e5", "e2") == [("win", 1), ("loss", 0)]
    threat = deepen(judge, read_position("e1 d3 e2 f2"))
    assert (threat.within, threat.line[0], lengths(threat, "e4")) == (2, "e4", [("win", 2)])
    lost = deepen(judge, read_position("e1 d3 e2 f2 e4"))
    assert (lost.verdict, lost.within, lost.final) == ("loss", 1, True)


def test_the_proof_that_blue_wins_gives_no_length(judge):
    empty = deepen(judge, Position())
    assert (empty.verdict, empty.within, empty.line[0]) == ("win", None, "e5")
    assert len({empty.worths[corner] for corner in ("a1", "a5", "e1", "e9", "i1", "i5")}) == 1


def test_what_the_table_of_openings_proves_is_shown_at_a_glance(judge):
    def marked(moves, verdict):
        worths = deepen(judge, read_position(moves)).worths
        return {cell for cell, worth in worths.items() if worth.verdict == verdict}

    assert marked("c4", "open") == {"d4", "d5"}
    assert marked("c4 e4", "win") == {"f8"}
    assert len(marked("c4 e4 f8", "loss")) == 58


def test_a_first_pass_is_never_broken_off_and_later_ones_resume(judge):
    heat_map = deepen(judge, UNSETTLED, may_go_on=lambda: False)
    assert {worth.depth for worth in heat_map.worths.values()} == {1}
    assert deepen(judge, UNSETTLED, heat_map, lambda: False) == heat_map
    jobs = 0
    while not heat_map.final:
        before, searches = heat_map, count()
        heat_map = deepen(judge, UNSETTLED, before, lambda made=searches: next(made) < 10)
        proved = {c: w for c, w in before.worths.items() if w.verdict is not Verdict.OPEN}
        assert proved.items() <= heat_map.worths.items()
        jobs += 1
    open_depths = {w.depth for w in heat_map.worths.values() if w.verdict is Verdict.OPEN}
    assert (jobs > 3, open_depths) == (True, {len(PASSES)})


def test_a_finished_game_has_a_verdict_and_no_moves(judge):
    over = deepen(judge, read_position("e1 a1 e2 a3 e3"))
    assert (over.verdict, over.worths, over.line, over.final) == ("win", {}, [], True)


def test_a_heat_map_turns_with_its_position(judge):
    source = read_position("e1 d3 e2 f2")
    heat_map, boards = deepen(judge, source), set()
    for way in turnings(Position(), Position()):
        copy = Position.after(way[cell.name] for cell in source.moves)
        shown = turned(heat_map, source, copy)
        assert shown.worths == {way[name]: worth for name, worth in heat_map.worths.items()}
        assert Position.after([*map(str, copy.moves), *shown.line]).outcome.result == "blue"
        boards.add(copy.stones)
    assert boards == set(images(source))
