"""One conversation in UGI. A search runs on its own thread, so that `stop` can be heard."""

import time
from collections.abc import Callable, Iterable
from random import Random
from threading import Event, Lock, Thread

from cpu.engine.bitboard import stones_of
from cpu.engine.book import read_book
from cpu.engine.geometry import cell_of
from cpu.engine.player import Player
from cpu.engine.scores import PROVED, WIN
from cpu.engine.searcher import Limits, Report
from cpu.ugi.commands import CommandError, Options, read_limits, read_position
from games.rules import Position, Result, Side

STOP_RETRY_SECONDS = 0.005
_RESULTS = {Result.BLUE: "p1win", Result.RED: "p2win", Result.DRAW: "draw", None: "none"}


def converse(lines: Iterable[str], write: Callable[[str], None]) -> None:
    """Obey lines until `quit` or their end. A bad line gets an error and changes nothing."""
    session = _Session(write)
    try:
        for line in lines:
            words = line.lower().split()
            if words == ["quit"]:
                return
            try:
                session.obey(words)
            except CommandError as error:
                session.say(f"info string error: {error}")
        session.wait()
    finally:
        session.stop()


class _Session:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._write_lock = write, Lock()
        self._options = Options()
        self._player = Player(self._options.megabytes)
        self._seeds = Random(self._options.seed)
        self._position = Position()
        self._thinker: Thread | None = None
        # Clear only during `go infinite`, whose answer must wait for `stop`.
        self._may_answer = Event()

    def say(self, *lines: str) -> None:
        with self._write_lock:
            for line in lines:
                self._write(line)

    def obey(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["ugi"]:
                self.say("id name Honeycomb", "id author the Honeycomb project")
                self.say(*Options().declarations(), "ugiok")
            case ["isready"]:
                self.say("readyok")
            case ["setoption", *rest]:
                self._configure(self._options.changed_by(rest), reseed="seed" in rest)
            case ["uginewgame"]:
                self._new_game()
            case ["position", *rest]:
                self._position = read_position(rest)
            case ["go", *rest]:
                self._go(read_limits(rest, self._position.turn))
            case ["stop"]:
                self.stop()
            case ["query", question]:
                self.say(f"response {self._answer(question)}")
            case _:
                raise CommandError(f"unknown command '{' '.join(words)}'")

    def stop(self) -> None:
        self._may_answer.set()
        # Repeated, as a search that has not begun yet would miss it.
        while self._thinker and self._thinker.is_alive():
            self._player.searcher.stop()
            self._thinker.join(STOP_RETRY_SECONDS)

    def wait(self) -> None:
        """Let a limited search finish, as a script of commands expects. End an infinite one."""
        if self._thinker and self._may_answer.is_set():
            self._thinker.join()
        self.stop()

    def _configure(self, options: Options, *, reseed: bool) -> None:
        self.wait()
        if (options.megabytes, options.threads) != (self._options.megabytes, self._options.threads):
            try:
                self._player = Player(options.megabytes, self._player.book, options.threads)
            except MemoryError:
                raise CommandError(f"{options.megabytes} MB of memory are not free") from None
        if options.book != self._options.book:
            self._player.book = read_book() if options.book else {}
        if reseed:
            self._seeds.seed(options.seed)
        self._options = options

    def _new_game(self) -> None:
        self.wait()
        self._player.searcher.forget()
        self._position = Position()

    def _answer(self, question: str) -> str:
        outcome = self._position.outcome
        match question:
            case "p1turn":
                return str(self._position.turn is Side.BLUE).lower()
            case "gameover":
                return str(outcome is not None).lower()
            case "result":
                return _RESULTS[outcome.result if outcome else None]
        raise CommandError("expected 'query p1turn|gameover|result'")

    def _go(self, limits: Limits) -> None:
        if self._position.outcome:
            raise CommandError("the game is over")
        self.wait()
        if limits == Limits():
            self._may_answer.clear()
        self._thinker = Thread(target=self._think, args=(self._position, limits))
        self._thinker.start()

    def _think(self, position: Position, limits: Limits) -> None:
        start = time.perf_counter()

        def inform(report: Report) -> None:
            line = self._player.searcher.line(*stones_of(position), report.move)
            self.say(_info(position, report, line, time.perf_counter() - start))

        seed = self._seeds.getrandbits(32)
        level = self._options.rung or self._options.level
        report = self._player.think(position, level, seed, limits, inform)
        inform(report)
        self._may_answer.wait()
        self.say(f"bestmove {cell_of(report.move).name}")


def _info(position: Position, report: Report, line: list[int], seconds: float) -> str:
    score = "" if report.score is None else f" score {_score(position, report.score)}"
    return (
        f"info depth {report.depth}{score} nodes {report.nodes} time {seconds * 1000:.0f} "
        f"nps {report.nodes / seconds:.0f} pv {' '.join(cell_of(move).name for move in line)}"
    )


def _score(position: Position, score: int) -> str:
    if abs(score) <= PROVED:  # `PROVED` itself is a result whose distance is not known.
        return f"cp {score}"
    # The winner's four comes two plies after the point that the score counts to.
    plies = WIN - abs(score) + 2 - len(position.moves)
    return f"mate {(plies + 1) // 2 if score > 0 else -(plies // 2)}"
