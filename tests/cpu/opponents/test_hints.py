import pytest

from cpu.engine.geometry import cell_of
from cpu.engine.player import Player
from cpu.engine.searcher import Limits
from cpu.opponents.hints import reason_for
from cpu.study.judge import Judge
from games.levels import Level
from games.rules import Position
from tests import cases


@pytest.fixture(scope="module")
def hint():
    engine = Player()

    def hint(moves):
        position = Position.after(moves.split())
        report = engine.think(position, Level.ADVANCED, 0, Limits(nodes=20_000))
        return cell_of(report.move).name, reason_for(Judge(engine), position, report)

    return hint


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("e3 a1 e4 a3 e6 i1", "four"),
        ("e3 d5 e4 f4", "chain"),
        ("", "win"),
        ("a1 e5 a2 c4 a4", "only_defence"),
        ("e3 d5 e4 f4 e6", "lost"),
        ("e5", "lost"),
        ("c4 e4", "win"),
        ("a1 d4", "estimate"),
    ],
)
def test_a_hint_says_why(hint, moves, reason):
    assert hint(moves)[1] == reason


def test_no_reason_contradicts_the_exact_solver(hint):
    allowed = {
        "win": {"four", "chain", "win", "only_defence", "estimate"},
        "draw": {"draw", "only_defence", "estimate"},
        "loss": {"lost", "only_defence", "estimate"},
    }
    seen = set()
    for case in cases.load("verdicts"):
        _cell, reason = hint(case["moves"])
        assert reason in allowed[case["result"]], case
        seen.add(reason)
    assert seen >= {"chain", "win", "draw", "lost", "only_defence"}
