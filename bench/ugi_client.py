"""Drives any engine that speaks UGI, as a child process."""

import shlex
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import IO, cast

from games.rules import Cell, IllegalMoveError, Position, UnknownCellError


class EngineError(Exception):
    """An engine could not start, stopped early or broke the rules."""


@dataclass
class Engine:
    command: str
    _input: IO[str]
    _output: IO[str]
    # What it has used so far: seconds for each move, and the nodes that it reported.
    move_times: list[float] = field(default_factory=list)
    nodes: int = 0

    def new_game(self) -> None:
        self.ask("uginewgame\nisready", until="readyok")

    def play(self, position: Position, limit: str) -> Position:
        """The position after the engine's move. The limit is the rest of a `go` command."""
        moves = "".join(f" {cell.name}" for cell in position.moves)
        setup = f"position startpos moves{moves}" if moves else "position startpos"
        start = time.perf_counter()
        *reports, answer = self.ask(f"{setup}\ngo {limit}", until="bestmove")
        self.move_times.append(time.perf_counter() - start)
        counts = [words[words.index("nodes") + 1] for words in reports if "nodes" in words[:-1]]
        self.nodes += int(counts[-1]) if counts and counts[-1].isdecimal() else 0
        try:
            return position.play(Cell.named(answer[1]))
        except (IndexError, IllegalMoveError, UnknownCellError) as error:
            raise EngineError(f"{self.command}: '{' '.join(answer)}' after '{setup}'") from error

    def ask(self, request: str, until: str) -> list[list[str]]:
        """Send lines, and return the words of each reply up to one that starts with `until`."""
        with suppress(BrokenPipeError):  # Reported below, as the replies end.
            print(request, file=self._input, flush=True)
        replies = []
        for line in self._output:
            replies.append(line.split())
            if replies[-1][:1] == [until]:
                return replies
            if line.startswith("info string error"):
                raise EngineError(f"{self.command}: {line.removeprefix('info string ').strip()}")
        raise EngineError(f"{self.command}: stopped before saying '{until}'")


@contextmanager
def running(command: str, options: Iterable[str] = (), copy: int = 0) -> Iterator[Engine]:
    """Start an engine and set its options, each given as `NAME=VALUE`.

    If it has a `Seed`, the copy's number is added to that, or all copies would play alike.
    """
    try:
        process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
    except OSError as error:
        raise EngineError(f"{command}: {error.strerror}") from error
    with process:
        requests = cast(IO[str], process.stdin)
        engine = Engine(command, requests, cast(IO[str], process.stdout))
        try:
            greeting = engine.ask("ugi", until="ugiok")
            settings = [option.partition("=")[::2] for option in options]
            if copy and ["option", "name", "Seed"] in (words[:3] for words in greeting):
                seed = {name.lower(): value for name, value in settings}.get("seed", "0")
                settings += [("Seed", str(int(seed) + copy))] if seed.isdecimal() else []
            for name, value in settings:
                engine.ask(f"setoption name {name} value {value}\nisready", until="readyok")
            yield engine
        finally:
            process.terminate()
            # Closed here, or unsent lines would raise an error that hides the one on its way out.
            with suppress(BrokenPipeError):
                requests.close()
