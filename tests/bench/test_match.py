import re
import shlex
import sys
from itertools import count
from unittest.mock import Mock, patch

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
DEAF = "import os; input(); os.close(0); print('ugiok')"
# Logs what it is told, and plays the first empty cell once every process is in a game.
PATIENT = """
import os, pathlib, sys, time
folder = pathlib.Path(sys.argv[1])
cells = [f"{row}{place}" for row in "abcde" for place in range(1, 6)]
answers = {"ugi": "option name Seed type spin\\nugiok", "isready": "readyok"}
for line in sys.stdin:
    with (folder / f"{os.getpid()}.log").open("a") as log:
        log.write(line)
    if line.startswith("position"):
        answers["go"] = "bestmove " + next(cell for cell in cells if cell not in line)
    if line.startswith("go"):
        deadline = time.monotonic() + 20
        while not all("uginewgame" in log.read_text() for log in folder.iterdir()):
            assert time.monotonic() < deadline
            time.sleep(0.01)
    print(answers.get(line.split()[0], ""), flush=True)
"""


def python(script, *arguments):
    return shlex.join([sys.executable, "-c", script, *arguments])


def test_each_opening_is_played_with_both_colours(tmp_path, capsys):
    openings = tmp_path / "openings.txt"
    openings.write_text("E3 a1 e4 a5 e6 i1\r\n\r\na1 i5\r\n")
    level = ["--second-option", "Level=Beginner"]
    main([HONEYCOMB, HONEYCOMB, *level, "--go", "nodes 5000", "--openings", str(openings)])
    # Whoever has Blue makes four at once in the first opening.
    assert capsys.readouterr().out.startswith("+3 -1 =0, score 75.0%")


def test_concurrent_games_share_the_openings_but_not_their_seeds(tmp_path, capsys):
    engine = python(PATIENT, str(tmp_path))
    main([engine, engine, "--pairs", "3", "--concurrency", "2", "--first-option", "Seed=7"])
    assert capsys.readouterr().out.startswith("+3 -3 =0")
    logs = [log.read_text() for log in tmp_path.iterdir()]
    assert sum(log.count("uginewgame") for log in logs) == 2 * 6
    seeds = [["0", *re.findall(r"Seed value (\d+)", log)][-1] for log in logs]
    assert sorted(seeds) == ["0", "1", "7", "8"]


def test_the_second_engine_may_have_a_limit_of_its_own(tmp_path):
    folders = [tmp_path / "first", tmp_path / "second"]
    for folder in folders:
        folder.mkdir()
    main([*(python(PATIENT, str(folder)) for folder in folders), "--second-go", "nodes 7"])
    told = [next(folder.iterdir()).read_text() for folder in folders]
    assert [{*re.findall("go (.*)", log)} for log in told] == [{"movetime 100"}, {"nodes 7"}]


def test_a_clock_runs_down_through_a_game_and_is_full_again_in_the_next(tmp_path):
    folders = [tmp_path / "first", tmp_path / "second"]
    for folder in folders:
        folder.mkdir()
    ticks = count()
    with patch("bench.match.time", Mock(perf_counter=lambda: next(ticks))):
        main([*(python(PATIENT, str(folder)) for folder in folders), "--go", "clock 90000"])
    games = next(folders[0].iterdir()).read_text().split("uginewgame")[1:]
    told = [re.findall(r"go p1time (\d+)", game)[:3] for game in games]
    assert told == [["90000", "89000", "88000"]] * 2


def test_an_engine_whose_clock_runs_out_loses(capsys):
    main([HONEYCOMB, HONEYCOMB, "--go", "clock 0", "--second-go", "nodes 1"])
    assert capsys.readouterr().out.startswith("+0 -2 =0")


def test_a_sequential_test_ends_a_lopsided_match_early(capsys):
    options = ["--second-option", "Level=Novice", "--pairs", "500", "--sequential", "0", "100"]
    main([HONEYCOMB, HONEYCOMB, "--go", "nodes 500", *options])
    printed = capsys.readouterr().out
    assert "accepts Elo +100" in printed
    assert int(printed.split()[0]) < 50


@pytest.mark.parametrize("option", ["--pairs", "--concurrency"])
def test_a_count_below_one_is_refused(option, capsys):
    with pytest.raises(SystemExit):
        main([HONEYCOMB, HONEYCOMB, option, "0"])
    assert "must be at least 1" in capsys.readouterr().err


@pytest.mark.parametrize("concurrency", ["1", "2"])
@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (python(ALWAYS_E5), "'bestmove e5' after 'position startpos moves e5'"),
        (python("pass"), "stopped before saying 'ugiok'"),
        (python(DEAF), "stopped before saying 'readyok'"),
        ("./no-such-engine", "No such file"),
    ],
)
def test_a_broken_engine_ends_the_match_with_the_reason(command, complaint, concurrency):
    with pytest.raises(SystemExit, match=complaint):
        main([command, command, "--concurrency", concurrency])


def test_the_standard_openings_are_two_hundred_unfinished_games():
    openings = read_openings(f"{cases.__path__[0]}/openings.txt")
    assert len(openings) == 200
    assert not any(opening.outcome for opening in openings)
