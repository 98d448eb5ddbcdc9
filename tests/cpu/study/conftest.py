import pytest

from cpu.engine.player import Player
from cpu.study.judge import Judge


@pytest.fixture(scope="module")
def judge():
    return Judge(Player())
