import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cpu.engine
import games

PLAY_EVERY_LEVEL = """
from numba.core import event

with event.install_recorder("numba:compile") as compiles:
    from cpu.engine.player import Player
    from cpu.engine.searcher import Limits
    from cpu.engine.warmup import warm_up
    from games.levels import Level
    from games.rules import Position

    warm_up(lambda: print("compiling"))
    for level in Level:
        Player().think(Position.after(["a1", "c4"]), level, 1, Limits(depth=3))
print(len(compiles.buffer))
"""
CALLEE = """
from cpu.engine.jit import kernel

@kernel
def callee() -> int:
    return {}
"""
CALLER = """
from cpu.engine.callee import callee
from cpu.engine.jit import kernel

@kernel
def caller() -> int:
    return callee()
"""
# Stands in for the player, whose kernels take far longer to compile.
CALL = """
from cpu.engine.player import caller
from cpu.engine.warmup import warm_up

warm_up(lambda: print("compiling"))
print(caller())
"""


def start(script, folder):
    return subprocess.Popen(
        [sys.executable, "-c", script], cwd=folder, stdout=subprocess.PIPE, text=True
    )


def output_of(process):
    return process.communicate()[0].split()


@pytest.fixture
def small_engine(tmp_path):
    """A copy of the engine's package with two tiny kernels, and nothing compiled."""
    uncompiled = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(games.__file__).parent, tmp_path / "games", ignore=uncompiled)
    engine = tmp_path / "cpu" / "engine"
    shutil.copytree(Path(cpu.engine.__file__).parent, engine, ignore=uncompiled)
    (tmp_path / "cpu" / "__init__.py").touch()
    (engine / "callee.py").write_text(CALLEE.format(1))
    (engine / "player.py").write_text(CALLER)
    return tmp_path


def test_once_the_cache_is_warm_nothing_is_compiled():
    assert output_of(start(PLAY_EVERY_LEVEL, Path(cpu.__file__).parents[1])) == ["0"]


def test_one_of_two_workers_compiles_and_an_edited_callee_is_never_stale(small_engine):
    workers = [start(CALL, small_engine), start(CALL, small_engine)]
    assert sorted(map(output_of, workers)) == [["1"], ["compiling", "1"]]

    (small_engine / "cpu" / "engine" / "callee.py").write_text(CALLEE.format(22))
    assert output_of(start(CALL, small_engine)) == ["compiling", "22"]
