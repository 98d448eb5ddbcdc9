"""Thousands of players in one process, each behaving on its socket as the site's pages do."""

import asyncio
import random
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address
from itertools import count
from typing import Any, Self, TypeVar

import msgspec
from tqdm.asyncio import tqdm
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from games.rules import Position

State = dict[str, Any]
T = TypeVar("T")

# Seconds of silence before a page pings. The last is the site socket's, while a game is awaited.
GAME_PING_SECONDS, SITE_PING_SECONDS, WAITING_PING_SECONDS = 3, 20, 2.5
WAIT_SECONDS = 60
ARRIVING_AT_ONCE = 8
_addresses = map(IPv4Address, count(int(IPv4Address("198.18.0.1"))))  # Reserved for benchmarks.


def new_address() -> str:
    """For a client to name as its own, as a proxy would."""
    return str(next(_addresses))


class Socket:
    """Reads in the background. Any error, and any close that was not asked for, is a fault."""

    def __init__(self, connection: ClientConnection, ping_seconds: float | None) -> None:
        self.state: State = {}
        self.faults: list[str] = []
        self.heard_at = 0.0  # When the state arrived, by `time.perf_counter`.
        self._connection, self._ping_seconds = connection, ping_seconds
        self._changed = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(
        cls, url: str, path: str, session: str, ping_seconds: float | None = None
    ) -> Self:
        connection = await connect(
            url.replace("http", "ws", 1) + path,
            origin=Origin(url),
            additional_headers={
                "Cookie": f"sessionid={session}",
                "X-Forwarded-For": new_address(),
            },
            open_timeout=WAIT_SECONDS,
            ping_interval=None,
            proxy=None,
        )
        socket = cls(connection, ping_seconds)
        await socket.until(bool)
        return socket

    async def close(self) -> None:
        self._reader.cancel()
        await self._connection.close()

    async def send(self, kind: str, **fields: object) -> None:
        message = {"type": kind, "version": self.state.get("version"), **fields}
        await self._connection.send(msgspec.json.encode(message), text=True)

    async def until(self, done: Callable[[State], object]) -> None:
        async with asyncio.timeout(WAIT_SECONDS):
            while not done(self.state):
                if self.faults:
                    raise RuntimeError(self.faults[0])
                self._changed.clear()
                await self._changed.wait()

    async def _read(self) -> None:
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._ping_seconds):
                        self._take(await self._connection.recv())
                    continue
                await self.send("ping")
        except ConnectionClosed as error:
            self.faults.append(str(error))
            self._changed.set()

    def _take(self, frame: str | bytes) -> None:
        message = msgspec.json.decode(frame)
        if message["type"] == "error":
            self.faults.append(message["code"])
        elif (state := message.get("state")) and (
            state.get("version", 0) > self.state.get("version", -1)
        ):
            self.state, self.heard_at = state, time.perf_counter()
        self._changed.set()


async def arrive(openings: list[Awaitable[T]], at_once: int = ARRIVING_AT_ONCE) -> list[T]:
    door = asyncio.Semaphore(at_once)

    async def enter(opening: Awaitable[T]) -> T:
        async with door:
            return await opening

    entered: list[T] = await tqdm.gather(*map(enter, openings), desc="Connecting", disable=None)
    return entered


async def open_game(
    urls: Sequence[str], game: dict[str, Any], ping_seconds: float | None = None
) -> list[Socket]:
    """A socket for each player, who take the web processes in turn."""
    return [
        await Socket.open(urls[seat % len(urls)], f"/ws/games/{game['id']}/", session, ping_seconds)
        for seat, session in enumerate(game["sessions"])
    ]


async def pass_move(mover: Socket, opponent: Socket, cell: str) -> float:
    """The seconds from sending a move until the opponent has it."""
    began = time.perf_counter()
    await mover.send("move", cell=cell)
    await opponent.until(lambda state: cell in state.get("moves", ()))
    return opponent.heard_at - began


def scripted_game(rng: random.Random, plies: int) -> list[str]:
    """Random moves that end the game, with a four or a three, at exactly this ply."""
    position = Position()
    while True:
        ending = [*position.win_cells(), *position.lose_cells()]
        last = len(position.moves) + 1 == plies
        if cells := [cell for cell in position.legal_moves() if (cell in ending) == last]:
            position = position.play(rng.choice(cells))
            if last:
                return [cell.name for cell in position.moves]
        else:
            position = Position()


def percentile(seconds: Sequence[float], rank: int) -> float:
    """In milliseconds."""
    return round(1000 * statistics.quantiles(seconds, n=100, method="inclusive")[rank - 1], 2)
