"""Two friends who keep playing, each other and the CPU, whatever happens to the site."""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from websockets.exceptions import WebSocketException

from bench.live.client import Client, Socket
from games.levels import Level
from games.rules import Position

T = TypeVar("T")

GIVE_UP_SECONDS = 240
THINK_SECONDS = 0.2
NETWORK_ERRORS = (OSError, WebSocketException)  # Timeouts and requests' errors are OSErrors.


@dataclass
class Played:
    """A game as its players saw it."""

    id: str
    # Each move that was sent and then shown as stored: its ply, from 1, and its cell.
    acknowledged: set[tuple[int, str]] = field(default_factory=set)
    sent: set[tuple[int, str]] = field(default_factory=set)


class Regulars:
    def __init__(self, url: str, number: int, seed: int) -> None:
        self.one, self.other = (Client(url, f"{name}{number}") for name in ("host", "guest"))
        self.other.befriend(self.one)
        self.games: list[Played] = []
        self._rng = random.Random(f"{seed} {number}")

    def play(self, number: int) -> None:
        """Of four games, one is against the CPU, one untimed and two on the clock."""
        deadline = time.monotonic() + GIVE_UP_SECONDS
        if number % 4 == 0:
            level = self._rng.choice(list(Level))
            path = _persist(
                lambda: self.one.post("/play/cpu/", level=level, colour="blue"), deadline
            )
            players = [self.one]
        else:
            pace = "" if number % 4 == 1 else "3+5"
            form = {"pace": pace, "colour": "random", "rated": "on"}
            room = _persist(lambda: self.one.post("/rooms/", **form), deadline)
            path = _persist(lambda: self._meet(room), deadline)
            players = [self.one, self.other]
        game = Played(path.split("/")[2])
        self.games.append(game)
        with ThreadPoolExecutor(len(players)) as threads:
            for done in [threads.submit(self._sit, player, game, deadline) for player in players]:
                done.exception()  # A game that was given up shows in the audit as stuck.

    def _meet(self, room: str) -> str:
        with self.one.open("/site/"), self.other.open("/site/"):
            path = self.other.post(f"{room}join/")
        if not path.startswith("/games/"):
            raise TimeoutError("The room's game has not started yet.")
        return path

    def _sit(self, player: Client, game: Played, deadline: float) -> None:
        chosen: dict[int, str] = {}  # Kept across connections: a move is resent, not rethought.

        def connect_and_play() -> None:
            with player.open(f"/games/{game.id}/") as socket:
                self._play_on(socket, game, chosen)

        _persist(connect_and_play, deadline)

    def _play_on(self, socket: Socket, game: Played, chosen: dict[int, str]) -> None:
        while True:
            state = socket.until(lambda seen: seen["turn"] in [*seen["you"], None])
            game.acknowledged |= set(chosen.items()) & set(enumerate(state["moves"], start=1))
            if state["turn"] is None:
                return
            position = Position.after(state["moves"])
            ply = len(position.moves) + 1
            cell = chosen.setdefault(ply, self._rng.choice(position.legal_moves()).name)
            game.sent.add((ply, cell))
            time.sleep(THINK_SECONDS)
            if self._rng.random() < 0.2:  # Twice, as a browser does when the answer is slow.
                socket.send("move", cell=cell)
            socket.move(cell)
            game.acknowledged.add((ply, cell))


def _persist(action: Callable[[], T], deadline: float) -> T:
    while True:
        try:
            return action()
        except NETWORK_ERRORS:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)
