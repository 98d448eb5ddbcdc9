from bench.even_openings import main
from bench.match import read_openings
from games.rules import Position
from games.rules.symmetry import shape
from tests import cases


def test_the_openings_have_each_length_in_turn_and_no_threat(capsys):
    main(["--count", "4"])
    openings = [Position.after(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert [len(opening.moves) for opening in openings] == [3, 4, 5, 6]
    assert not any(opening.win_cells() or opening.threat_cells() for opening in openings)


def test_no_opening_kept_for_reports_is_one_of_those_for_tuning():
    tuning, unseen = (
        {*map(shape, read_openings(f"{cases.__path__[0]}/even_openings_{part}.txt"))}
        for part in ("tuning", "unseen")
    )
    assert len(tuning) == len(unseen) == 600
    assert not tuning & unseen
