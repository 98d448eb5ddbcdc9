import os
import re
import subprocess
import sys

import pytest

from cpu.engine.player import USUAL_LIMITS
from cpu.engine.searcher import Limits
from cpu.ugi.commands import read_limits
from cpu.ugi.session import converse
from games.levels import TOP_RUNG
from games.rules import Side
from tests import cases

THREAT = "position startpos moves e3 a1 e4 a5 e6"
BALANCED = "position startpos moves c4 d5"


def replies(*lines):
    written = []
    converse(lines, written.append)
    return written


def test_the_greeting_declares_the_options():
    lines = replies("ugi", "isready")
    options = [line.split()[2] for line in lines if line.startswith("option")]
    assert options == ["Level", "Book", "Hash", "Seed", "Rung", "Threads"]
    assert lines[-2:] == ["ugiok", "readyok"]


def test_a_search_reports_each_depth_and_then_its_move():
    *infos, answer = replies(BALANCED, "go depth 3")
    form = r"info depth (\d) score cp -?\d+ nodes \d+ time \d+ nps \d+ pv (\w\d)( \w\d)*"
    found = [re.fullmatch(form, line) for line in infos]
    assert [match[1] for match in found] == ["1", "2", "3", "3"]
    assert answer == f"bestmove {found[-1][2]}"


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        ("e3 a1 e4 a5 e6 i1", "mate 1"),
        ("e3 d5 e4 f4", "mate 2"),
        ("e3 d5 e4 f4 e6", "mate -1"),
    ],
)
def test_a_proved_result_counts_the_winners_moves(moves, score):
    assert f" score {score} " in replies(f"position startpos moves {moves}", "go")[-2]


def test_a_book_move_claims_a_win_but_no_distance():
    info, answer = replies("go")
    assert " score cp " in info
    assert answer == "bestmove e5"


@pytest.mark.parametrize(
    "go", [["go movetime 20"], ["go p1time 200 p2time 200"], ["go infinite", "stop"]]
)
def test_several_threads_give_one_move(go):
    lines = replies("setoption name Threads value 3", BALANCED, *go)
    assert [line.split()[0] for line in lines if not line.startswith("info depth")] == ["bestmove"]


def test_the_book_can_be_turned_off():
    assert " nodes 0 " not in replies("setoption name Book value false", "go depth 2")[-2]


@pytest.mark.parametrize("limit", ["movetime 0", "nodes 1", "p1time 40 p2time 40 p1inc 1 p2inc 1"])
def test_every_kind_of_limit_ends_in_a_move(limit):
    assert replies(BALANCED, f"go {limit}")[-1].startswith("bestmove ")


@pytest.mark.parametrize("position", [BALANCED, THREAT])
def test_an_infinite_search_answers_only_after_stop(position):
    lines = replies(position, "go infinite", "isready", "stop", "query p1turn")
    kinds = [line.split()[0] for line in lines if not line.startswith("info")]
    assert kinds == ["readyok", "bestmove", "response"]


def test_quit_ends_a_search_and_the_conversation():
    assert "readyok" not in replies(BALANCED, "go depth 999", "quit", "isready")


def test_the_clock_of_the_side_to_move_sets_the_time():
    words = ["p1time", "8000", "p2time", "800", "p1inc", "100", "p2inc", "9000"]
    assert read_limits(words, Side.BLUE) == Limits(pytest.approx(3.3), share=1.1)
    assert read_limits(words, Side.RED) == Limits(seconds=0.4, share=9.1)
    assert read_limits([*words, "movetime", "0"], Side.RED).seconds == 0
    assert read_limits(["p1time", "-5"], Side.BLUE) == Limits(seconds=0, share=0)
    assert read_limits(["movetime", "500"], Side.RED) == Limits(seconds=0.5)
    assert read_limits([], Side.RED) == USUAL_LIMITS


def test_the_level_and_the_seed_decide_the_moves():
    def moves(seed):
        setup = ["setoption name Level value Novice", f"setoption name Seed value {seed}"]
        return [line for line in replies(*setup, *["go"] * 5) if line.startswith("bestmove")]

    assert moves(1) == moves(1) != moves(2)


def test_queries_follow_the_rules():
    results = {"blue": "p1win", "red": "p2win", "draw": "draw"}
    questions, answers = (
        ["query result", "query gameover", "query p1turn"],
        ["none", "false", "true"],
    )
    for game in cases.load("games"):
        questions += [f"position startpos moves {game['moves']}", "query result", "query gameover"]
        answers += [results[game["result"]], "true"]
    assert replies(*questions) == [f"response {answer}" for answer in answers]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("hello", "unknown command 'hello'"),
        ("position", "expected 'position startpos"),
        ("position startpos e5", "expected 'position startpos"),
        ("position startpos moves e5 z9", "there is no cell z9"),
        ("position startpos moves e5 e5", "e5 is already taken"),
        ("position fen", "expected nine rows and then b or r"),
        ("position fen 5/6/7/8/9/8/7/6/5 b moves e5 e5", "e5 is already taken"),
        ("go depth", "expected 'go infinite'"),
        ("go depth deep", "depth takes a whole number"),
        ("go movetime -1", "movetime takes a whole number"),
        ("setoption name Level value Expert", "Level takes one of novice"),
        ("setoption name Threads value 0", "Threads takes a whole number, min 1"),
        ("setoption name Hash value 0", "Hash takes a whole number, min 1"),
        ("setoption name Colour value blue", "expected 'setoption name"),
        ("query score", "expected 'query"),
    ],
)
def test_a_bad_line_gets_an_error_and_changes_nothing(line, complaint):
    error, *_, answer = replies(THREAT, line, "go")
    assert error.startswith(f"info string error: {complaint}")
    assert answer == "bestmove e5"


def test_a_fen_sets_the_position_and_moves_may_follow():
    assert replies("position fen 2R2/6/7/8/2BB5/8/7/6/r4 b 0 3 moves e6", "go")[-1] == "bestmove e5"
    assert replies(THREAT, "position fen startpos", "query p1turn") == ["response true"]


def test_a_finished_game_cannot_be_searched():
    lines = replies("position startpos moves e3 a1 e4 a5 e5", "go")
    assert lines == ["info string error: the game is over"]


def test_the_program_takes_any_case_spacing_and_line_ending_and_survives_stray_bytes():
    typed = b"\xff\xfe\r\n\r\n  POSITION  StartPos\tmoves E3 a1 E4 a5 e6 \r\n"
    typed += b"SetOption name HASH value 1\nGo"
    output = subprocess.check_output([sys.executable, "-m", "cpu.ugi"], input=typed).splitlines()
    assert output[0].startswith(b"info string error")
    assert output[-1] == b"bestmove e5"


def test_the_program_ends_quietly_when_nobody_reads_its_answers():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as answers:
        ended = subprocess.run(
            [sys.executable, "-m", "cpu.ugi"],
            input=b"go\n",
            stdout=answers,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert b"Traceback" not in ended.stderr


def test_a_rung_overrides_the_level_whichever_is_set_first():
    def moves(*options):
        setup = [BALANCED, *(f"setoption name {option}" for option in options)]
        return [line for line in replies(*setup, *["go"] * 5) if line.startswith("bestmove")]

    rung, level = "Rung value 1", "Level value Intermediate"
    assert moves(rung, level) == moves(level, rung) == moves("Level value Novice") != moves(level)
    top = replies(f"setoption name {level}", f"setoption name Rung value {TOP_RUNG}", "go")
    assert top[-1] == "bestmove e5"


@pytest.mark.parametrize("value", [0, TOP_RUNG + 1, "novice"])
def test_a_rung_off_the_ladder_is_refused(value):
    [line] = replies(f"setoption name Rung value {value}")
    assert line.startswith(f"info string error: Rung takes a whole number, min 1 max {TOP_RUNG}")
