"""The site as it is really used, held for minutes.

At the end everyone leaves, and `recovery_seconds` is the time until the home page is served. To see
how the site bears overload, offer more games than it holds: `played` then falls, and `busy` rises.
"""

import argparse
import asyncio
import time
from collections import Counter
from typing import Any

import uvloop
from tqdm import trange

from bench.load.soak.crowd import PLAYERS_A_SECOND, Crowd, crowd_for

RECOVERY_SECONDS = 45  # Longer than a first move may take.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=200, help="a multiple of 20")
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--laps", type=int, default=5, help="measured apart")
    parser.add_argument("--arriving", type=int, default=PLAYERS_A_SECOND, help="players a second")
    parser.add_argument("--web", type=int, default=1, help="web processes")
    parser.add_argument("--program", default="", help="another checkout's `honeycomb` command")
    parser.add_argument("--restart", action="store_true", help="the web processes, at the end")


def run(postgres: str, *, games: int, web: int, program: str, **options: Any) -> dict[str, Any]:
    with crowd_for(games, postgres, web, program=program) as crowd:
        return uvloop.run(_hold(crowd, games=games, **options))


async def _hold(
    crowd: Crowd, *, games: int, arriving: int, seconds: int, laps: int, restart: bool
) -> dict[str, Any]:
    async with crowd.visiting():
        await crowd.grow_to(games, arriving)
        measured = [await crowd.measure(seconds / laps) for _ in trange(laps, disable=None)]
        results = {"laps": measured, "restart": await _restart(crowd) if restart else None}
        await crowd.go_home()
        recovery = await crowd.seconds_until_served()
    tally = crowd.tally
    return results | {
        "recovery_seconds": recovery,
        "endings": Counter(tally.endings.values()),
        "busy": tally.busy,
        "not_saved": tally.faults["not_saved"],
        "faults": tally.faults,
    }


async def _restart(crowd: Crowd) -> dict[str, Any]:
    """Stop every web process at once. Their launchers start them again."""
    began = time.perf_counter()
    for part in crowd.parts:
        for process in part.processes("web"):
            process.terminate()
    await asyncio.sleep(RECOVERY_SECONDS)
    seconds = Counter(int(at - began) for at in crowd.tally.reconnections)
    return {"reconnections_in_each_second": dict(sorted(seconds.items()))}
