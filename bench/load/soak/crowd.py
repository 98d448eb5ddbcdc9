"""A site with visitors of every kind, in fixed proportions to its number of games."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from itertools import cycle
from typing import Any

import aiohttp
import psutil
import requests

from bench.load.players import WAIT_SECONDS, arrive, percentile
from bench.load.soak.costs import cpu_seconds
from bench.load.soak.habits import LIVE_PAGES, QUIET_PAGES, SECONDS_A_MOVE, Habits
from bench.load.soak.release_0_5 import EarlierTab
from bench.load.soak.tab import Tab
from bench.load.soak.visitor import Tally, Visitor
from bench.load.stage import populate
from tests.live.site import Site
from tests.live.stage import stage

# How many people of each kind there are for 20 games between random opponents.
UNIT = 20
IDLE, WATCHING, AGAINST_THE_CPU = 100, 5, 1
LOOKING_ON, IN_THE_ARENA = 5, 4
PLAYERS_A_SECOND = 12  # While they arrive, and no fewer than a quarter of that.
ARRIVING_AT_ONCE = 2  # A longer line of them would make the site busy by itself.
SETTLING_SECONDS, MOST_SETTLING_SECONDS = 12, 30
ARENA = {"name": "Load", "pace": "3+5", "minutes": "180", "starts_in": "0", "rated": "on"}


@contextmanager
def crowd_for(games: int, postgres: str, web: int, *, program: str = "") -> Iterator["Crowd"]:
    """On a running site that has accounts for so many games. No one has come yet."""
    people = 2 * UNIT + IDLE + WATCHING + AGAINST_THE_CPU + LOOKING_ON + IN_THE_ARENA
    with stage(postgres, program=program) as site, ExitStack() as stack:
        sessions = populate(site, "players", (games // UNIT + 1) * people)
        parts = [site, *(site.part("web") for _ in range(web - 1))]
        yield Crowd([stack.enter_context(part) for part in parts], sessions)


class Crowd:
    def __init__(self, parts: list[Site], sessions: list[str]) -> None:
        self.parts, self.games, self.tally = parts, 0, Tally()
        self._sessions = sessions
        self._arena, self._habits = "", Habits()
        home = requests.get(parts[0].url, timeout=WAIT_SECONDS).text
        self._browser: type[Visitor] = Tab if "data-mounts" in home else EarlierTab
        self._urls = cycle(part.url for part in parts)
        self._visitors: list[Visitor] = []
        self._tasks: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def visiting(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for part in self.parts:
                self.tally.faults.update(part.log.partition("is ready")[2].splitlines()[1:])
            await self.go_home()

    async def go_home(self) -> None:
        """Everyone at once, in the middle of whatever they do."""
        for task in self._tasks:
            task.cancel()
        visitors, self._visitors = self._visitors, []
        await asyncio.gather(*(visitor.leave() for visitor in visitors))

    async def seconds_until_served(self) -> float:
        """Until a newcomer is given the home page."""
        began, [visitor] = time.perf_counter(), self.newcomers(1)
        async with asyncio.timeout(WAIT_SECONDS):
            while True:
                try:
                    async with visitor.http.get("/"):
                        return round(time.perf_counter() - began, 1)
                except aiohttp.ClientError:
                    await asyncio.sleep(0.2)

    async def grow_to(self, games: int, players_a_second: int = PLAYERS_A_SECOND) -> None:
        units, habits = (games - self.games) // UNIT, self._habits
        self.games += units * UNIT
        for count, pages in [(IDLE, QUIET_PAGES), (LOOKING_ON, LIVE_PAGES)]:
            visitors = self.newcomers(units * count)
            await arrive([_come(visitor, pages) for visitor in visitors], ARRIVING_AT_ONCE)
            for visitor in visitors:
                self._begin(habits.browse(visitor, pages))
        for visitor in self.newcomers(units * UNIT * 2):
            self._begin(habits.play_people(visitor))
            await self._make_room(players_a_second)
        for visitor in self.newcomers(units * WATCHING):
            self._begin(habits.watch_games(visitor))
        for visitor in self.newcomers(units * AGAINST_THE_CPU):
            self._begin(habits.play_the_cpu(visitor))
        for visitor in self.newcomers(units * IN_THE_ARENA):
            self._arena = self._arena or (await visitor.request("/arenas/", ARENA)).path
            self._begin(habits.play_in_arena(visitor, self._arena))
            await self._make_room(players_a_second)
        await self._settle()

    async def _make_room(self, players_a_second: int) -> None:
        for _ in range(4):
            await asyncio.sleep(1 / players_a_second)
            if self.tally.asking < ARRIVING_AT_ONCE:
                return

    async def _settle(self) -> None:
        """Until the arrival is over, also for those who were turned away in it."""
        for _ in range(MOST_SETTLING_SECONDS - SETTLING_SECONDS):
            if self.tally.turned_away:
                await asyncio.sleep(1)
        await asyncio.sleep(SETTLING_SECONDS)

    async def measure(self, seconds: float) -> dict[str, Any]:
        self.tally.moves.clear()
        self.tally.pages.clear()
        busy, faults = self.tally.busy, self.tally.faults.copy()
        before, clients, began = cpu_seconds(), time.process_time(), time.perf_counter()
        await asyncio.sleep(seconds)
        seconds, clients = time.perf_counter() - began, time.process_time() - clients
        used, moves, pages = cpu_seconds() - before, self.tally.moves, self.tally.pages
        everyone = psutil.Process().children(recursive=True)
        game_minutes = self.games * seconds / 60
        return {
            "games": self.games,
            "moves": len(moves),
            # Of the moves that these games would have with no pause between them.
            "played": round(len(moves) * SECONDS_A_MOVE / (self.games * seconds), 2),
            "move_ms": {f"p{rank}": percentile(moves, rank) for rank in (50, 90, 99)},
            "pages": len(pages),
            "page_ms": {f"p{rank}": percentile(pages, rank) for rank in (50, 99)},
            "cpu_ms_a_game_minute": {
                role: round(1000 * each / game_minutes, 1)
                for role, each in [*used.items(), ("all", used.total())]
            },
            "cores": {
                "site": round(used.total() / seconds, 2),
                "clients": round(clients / seconds, 2),
            },
            "busy": self.tally.busy - busy,
            "faults": self.tally.faults - faults,
            "web_megabytes": self._megabytes("web"),
            "worker_megabytes": self._megabytes("worker"),
            "all_pss_megabytes": round(sum(p.memory_full_info().pss for p in everyone) / 1e6),
        }

    def newcomers(self, count: int) -> list[Visitor]:
        """They take the web processes in turn."""
        sessions = [self._sessions.pop() for _ in range(count)]
        new = [self._browser(next(self._urls), session, self.tally) for session in sessions]
        self._visitors += new
        return new

    def _begin(self, habit: Coroutine[None, None, None]) -> None:
        self._tasks.append(self.tally.start(habit))

    def _processes(self, role: str) -> list[psutil.Process]:
        return [process for part in self.parts for process in part.processes(role)]

    def _megabytes(self, role: str) -> int:
        """Without mapped files: SQLite's grows, and would count once for each connection."""
        uses = [process.memory_info() for process in self._processes(role)]
        return sum(use.rss - use.shared for use in uses) >> 20


async def _come(visitor: Visitor, pages: list[str]) -> None:
    await visitor.go(random.choice(pages))
    await visitor.site.until(bool)
