import subprocess
import sys

from cpu.engine.first_moves import FIRST_MOVES
from games.rules import CELLS, Cell, Result


def test_the_table_covers_the_board():
    assert sorted(FIRST_MOVES) == list(CELLS)
    assert FIRST_MOVES[Cell.named("e5")] is FIRST_MOVES[Cell.named("f4")] is Result.BLUE


def test_the_web_process_can_read_the_table_without_numba():
    script = "import sys, cpu.engine.first_moves; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
