import pytest

from bench.proof import attempts, openings
from bench.proof.attempts import Attempt
from bench.proof.checker import RefutedError
from cpu.engine.bitboard import stones_of
from cpu.engine.geometry import set_of
from cpu.engine.openings import Opening, read_table
from games.rules import Cell, Position, Result, Side

WON, OPEN = Position.after(["c4", "a5"]), Position.after(["a1", "d4"])


@pytest.fixture(autouse=True)
def _two_openings(monkeypatch):
    monkeypatch.setattr(openings, "distinct_openings", lambda: [WON, OPEN])
    monkeypatch.setattr(openings, "MEGABYTES", 4)
    monkeypatch.setattr(attempts, "MEGABYTES", 4)


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        openings.main(["--table", str(tmp_path / "table.txt"), "--processes", "1", *arguments])
        return read_table(tmp_path / "table.txt")

    return run


def test_an_estimate_is_never_certain_and_a_later_run_only_deepens(run):
    table = run("--millions", "0.1")
    assert table[WON] == Opening(None, openings.SUREST_UNPROVED, 100_000)
    assert run("--millions", "0.01") == table
    assert run("--millions", "0.2")[OPEN].nodes == 200_000


def test_a_row_is_proved_once_it_is_walked(run, tmp_path):
    table = run("--millions", "0.1", "--prove", str(tmp_path), "--only", "c4 a5")
    attempt = Attempt(WON, Side.BLUE, tmp_path)
    assert attempt.walked > 100
    assert table[WON] == Opening(Result.BLUE, 1, attempt.nodes, attempt.first_move)
    assert attempt.first_move in WON.legal_moves()
    assert table[OPEN].result is None


def test_a_row_under_a_winning_first_move_gains_its_third_stone_and_keeps_its_nodes(
    run, tmp_path, monkeypatch
):
    position = Position.after(["e5", "a1"])
    monkeypatch.setattr(openings, "distinct_openings", lambda: [position])
    before = run("--millions", "0.1")[position]
    after = run("--prove", str(tmp_path))[position]
    assert (before.result, before.third_stone) == (Result.BLUE, None)
    assert after.third_stone
    assert after.nodes == before.nodes


def test_a_line_that_is_no_row_is_refused(run, tmp_path, capsys):
    with pytest.raises(SystemExit):
        run("--prove", str(tmp_path), "--only", "i5 f5")
    assert "as the table spells them" in capsys.readouterr().err


def test_no_turn_begins_once_the_time_is_up(run, tmp_path):
    assert run("--millions", "0.1", "--prove", str(tmp_path), "--minutes", "0")[WON].result is None


def test_an_attempt_resumes_with_a_longer_turn(tmp_path, monkeypatch):
    monkeypatch.setattr(attempts, "SHORTEST_TURN", 1_000_000)
    first = Attempt(OPEN, Side.BLUE, tmp_path).take_turn()
    second = Attempt(OPEN, Side.BLUE, tmp_path).take_turn()
    assert (second.turns, second.is_over) == (2, False)
    assert second.nodes >= first.nodes + 2_000_000


def test_a_win_that_was_proved_is_not_searched_for_again(tmp_path):
    first = Attempt(WON, Side.BLUE, tmp_path).take_turn()
    assert Attempt(WON, Side.BLUE, tmp_path).take_turn().nodes == first.nodes > 0


def test_a_false_claim_is_refuted_and_not_marked(tmp_path):
    position = Position.after(["a1", "e5", "a2", "i1"])
    attempt = Attempt(position, Side.BLUE, tmp_path)
    attempt.wins[stones_of(position)] = set_of([Cell.named("a3")])  # It makes three.
    with pytest.raises(RefutedError, match="Blue does not win"):
        attempt.take_turn()
    assert not Attempt(position, Side.BLUE, tmp_path).walked


def test_a_table_is_read_as_it_was_written(tmp_path):
    openings.write_table(read_table().items(), tmp_path / "copy.txt")
    assert read_table(tmp_path / "copy.txt") == read_table()
