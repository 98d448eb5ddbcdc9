import pytest

from cpu.engine.jit import compile_pending
from cpu.engine.network import shipped_weights
from cpu.engine.player import Player
from cpu.engine.searcher import Searcher


@pytest.fixture(autouse=True)
def _kernels():
    compile_pending()


@pytest.fixture
def searcher():
    return Searcher(shipped_weights(), megabytes=4)


@pytest.fixture
def player():
    return Player(megabytes=4)
