from multiprocessing.pool import Pool

import pytest

from bench.proof import openings
from bench.proof.checker import RefutedError
from cpu.engine.openings import SUREST_ESTIMATE, Opening, read_table
from games.rules import Position, Result

WON, OPEN = Position.after(["c4", "a5"]), Position.after(["a1", "d4"])


@pytest.fixture(autouse=True)
def _two_openings(monkeypatch):
    monkeypatch.setattr(openings, "distinct_openings", lambda: [WON, OPEN])
    monkeypatch.setattr(openings, "MEGABYTES", 4)


def test_a_row_is_proved_only_once_walked_and_a_later_run_resumes_and_deepens(tmp_path):
    def run(*arguments):
        openings.main(["--table", str(tmp_path / "table.txt"), "--processes", "1", *arguments])
        return read_table(tmp_path / "table.txt")

    [found] = run("--millions", "0.1", "--minutes", "0").values()
    assert (found.result, found.blue_chance) == (None, SUREST_ESTIMATE)
    table = run("--millions", "0.1")
    assert table[WON] == Opening(Result.BLUE, 1, found.nodes)
    assert (table[OPEN].result, table[OPEN].nodes) == (None, 100_000)
    assert run("--millions", "0.01") == table
    assert run("--millions", "0.2")[OPEN].nodes == 200_000


def test_a_false_claim_is_refuted_and_not_marked():
    lost_for_red = Position.after(["e3", "d5", "e4", "f4", "e6"])
    table = {lost_for_red: Opening(None, 0.01, 0)}
    with Pool(2) as pool, pytest.raises(RefutedError, match="Red does not win"):
        list(openings.deepen(table, 1, pool))
    assert table[lost_for_red].result is None


def test_a_table_is_read_as_it_was_written(tmp_path):
    openings.write_table(read_table().items(), tmp_path / "copy.txt")
    assert read_table(tmp_path / "copy.txt") == read_table()
