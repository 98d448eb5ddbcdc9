import pytest

from cpu.engine.player import Player
from cpu.study.judge import Judge


class Naive(Judge):
    """Its natural move does not depend on the network, so these tests outlast a new one."""

    def natural_move(self, position):
        return next(cell for cell in position.legal_moves() if cell not in position.lose_cells())


@pytest.fixture(scope="module")
def judge():
    return Naive(Player(megabytes=1))
