import shlex
import sys

import pytest

from bench.match import main, read_openings
from tests import cases

HONEYCOMB = shlex.join([sys.executable, "-m", "cpu.ugi"])
ALWAYS_E5 = """
import sys
answers = {"ugi": "ugiok", "isready": "readyok", "go": "bestmove e5"}
for line in sys.stdin:
    print(answers.get(line.split()[0], ""), flush=True)
"""


def python(script):
    return shlex.join([sys.executable, "-c", script])


def test_each_opening_is_played_with_both_colours(tmp_path, capsys):
    openings = tmp_path / "openings.txt"
    openings.write_text("E3 a1 e4 a5 e6 i1\r\n\r\na1 i5\r\n")
    level = ["--second-option", "Level=Beginner"]
    main([HONEYCOMB, HONEYCOMB, *level, "--go", "nodes 5000", "--openings", str(openings)])
    # Whoever has Blue makes four at once in the first opening.
    assert capsys.readouterr().out.startswith("+3 -1 =0, score 75.0%")


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (python(ALWAYS_E5), "'bestmove e5' after 'position startpos moves e5'"),
        (python("pass"), "stopped before saying 'ugiok'"),
        ("./no-such-engine", "No such file"),
    ],
)
def test_a_broken_engine_ends_the_match_with_the_reason(command, complaint):
    with pytest.raises(SystemExit, match=complaint):
        main([command, command])


def test_the_standard_openings_are_two_hundred_unfinished_games():
    openings = read_openings(f"{cases.__path__[0]}/openings.txt")
    assert len(openings) == 200
    assert not any(opening.outcome for opening in openings)
