import pytest

from cpu.engine.player import Player
from games.levels import Level
from games.rules import Position


@pytest.mark.parametrize("level", [Level.BEGINNER, Level.INTERMEDIATE, Level.ADVANCED])
def test_a_four_is_taken_and_a_threat_is_blocked(level):
    threat = ["e3", "a1", "e4", "a5", "e6"]
    assert Player().choose(Position.after(threat), level, 1).name == "e5"
    assert Player().choose(Position.after([*threat, "i1"]), level, 1).name == "e5"
