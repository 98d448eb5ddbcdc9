"""Reads the arguments of UGI commands, given as lower-case words."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from cpu.engine.player import DEFAULT_MEGABYTES, USUAL_LIMITS
from cpu.engine.searcher import Limits
from cpu.engine.workspace import UNLIMITED
from cpu.ugi.fen import FenError, read_fen
from games.levels import RUNGS, TOP_RUNG, Level
from games.rules import Cell, IllegalMoveError, Position, Side, UnknownCellError

HASH_RANGE = range(1, 4097)  # Megabytes.
THREADS_RANGE = range(1, 65)
SEED_RANGE = range(2**31)
_MILLISECONDS = range(2**40)
_GO_RANGES = {
    "movetime": _MILLISECONDS,
    "depth": range(1, 1000),
    "nodes": range(1, UNLIMITED),
    "movestogo": range(1, 1000),
    # A match runner may let a clock dip below zero.
    "p1time": range(-(2**40), 2**40),
    "p2time": range(-(2**40), 2**40),
    "p1inc": _MILLISECONDS,
    "p2inc": _MILLISECONDS,
}
MOVES_TO_PLAN_FOR = 8  # Games are short, and their first moves decide them.
# What one move may take at most: of the clock, and of a usual move's share of it.
MOST_OF_THE_CLOCK, MOST_SHARES = 0.5, 3


class CommandError(ValueError):
    """A line cannot be obeyed. The message says why."""


@dataclass(frozen=True, slots=True)
class Options:
    level: Level = Level.ADVANCED
    book: bool = True
    megabytes: int = DEFAULT_MEGABYTES
    seed: int = 0
    rung: int | None = None  # Once set, it overrides the level.
    threads: int = 1

    def declarations(self) -> list[str]:
        levels = " ".join(f"var {level.title()}" for level in Level)
        return [
            f"option name Level type combo default {self.level.title()} {levels}",
            f"option name Book type check default {str(self.book).lower()}",
            f"option name Hash type spin default {self.megabytes} {_bounds(HASH_RANGE)}",
            f"option name Seed type spin default {self.seed} {_bounds(SEED_RANGE)}",
            f"option name Rung type spin default {self.rung or TOP_RUNG} {_bounds(RUNGS)}",
            f"option name Threads type spin default {self.threads} {_bounds(THREADS_RANGE)}",
        ]

    def changed_by(self, words: list[str]) -> Self:
        match words:
            case ["name", "level", "value", value]:
                return replace(self, level=Level(_one_of("Level", value, [*Level])))
            case ["name", "book", "value", value]:
                return replace(self, book=_one_of("Book", value, ["true", "false"]) == "true")
            case ["name", "hash", "value", value]:
                return replace(self, megabytes=_number("Hash", value, HASH_RANGE))
            case ["name", "seed", "value", value]:
                return replace(self, seed=_number("Seed", value, SEED_RANGE))
            case ["name", "rung", "value", value]:
                return replace(self, rung=_number("Rung", value, RUNGS))
            case ["name", "threads", "value", value]:
                return replace(self, threads=_number("Threads", value, THREADS_RANGE))
        raise CommandError(
            "expected 'setoption name Level|Book|Hash|Seed|Rung|Threads value VALUE'"
        )


def read_position(words: list[str]) -> Position:
    split = words.index("moves") if "moves" in words else len(words)
    try:
        match words[:split]:
            case ["startpos"] | ["fen", "startpos"]:
                start = Position()
            case ["fen", *fields]:
                start = read_fen(fields)
            case _:
                raise CommandError("expected 'position startpos|fen ROWS SIDE [moves CELL ...]'")
        return reduce(Position.play, map(Cell.named, words[split + 1 :]), start)
    except (FenError, IllegalMoveError, UnknownCellError) as error:
        raise CommandError(str(error)) from error


def read_limits(words: list[str], turn: Side) -> Limits:
    if not words:
        return USUAL_LIMITS
    if words == ["infinite"]:
        return Limits()
    names, values = words[::2], words[1::2]
    if len(names) != len(values) or not _GO_RANGES.keys() >= set(names):
        raise CommandError(f"expected 'go infinite', or a number after {'|'.join(_GO_RANGES)}")
    given = {
        name: _number(name, value, _GO_RANGES[name])
        for name, value in zip(names, values, strict=True)
    }
    seconds, share = _time(given, turn)
    limits = Limits(seconds, given.get("depth"), given.get("nodes", UNLIMITED), share)
    return USUAL_LIMITS if limits == Limits() else limits


def _time(given: dict[str, int], turn: Side) -> tuple[float | None, float | None]:
    """The most seconds that the move may take, and its share of the clock."""
    player = "p1" if turn is Side.BLUE else "p2"
    movetime = given["movetime"] / 1000 if "movetime" in given else None
    if f"{player}time" not in given:
        return movetime, None
    left = max(0, given[f"{player}time"]) / 1000
    moves = min(MOVES_TO_PLAN_FOR, given.get("movestogo", MOVES_TO_PLAN_FOR))
    share = left / moves + given.get(f"{player}inc", 0) / 1000
    most = min(share * MOST_SHARES, left * MOST_OF_THE_CLOCK)
    return most if movetime is None else min(most, movetime), share


def _bounds(allowed: range) -> str:
    return f"min {allowed[0]} max {allowed[-1]}"


def _one_of(name: str, value: str, allowed: list[str]) -> str:
    if value not in allowed:
        raise CommandError(f"{name} takes one of {', '.join(allowed)}; not '{value}'")
    return value


def _number(name: str, value: str, allowed: range) -> int:
    with suppress(ValueError):
        if int(value) in allowed:
            return int(value)
    raise CommandError(f"{name} takes a whole number, {_bounds(allowed)}; not '{value}'")
