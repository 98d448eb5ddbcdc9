"""Many Advanced games that think at once, and whether quick work waits for them."""

import argparse
import asyncio
import random
import time
from typing import Any

import uvloop

from bench.live.site import Site
from bench.load.players import Socket, open_game
from bench.load.stage import populate, stage

# Openings that Advanced cannot settle in its second, so that it thinks for all of it.
SLOW_OPENINGS = ["c3", "b3", "b2"]
FLAGS_APART = 0.93  # Seconds. Out of step with the sweep, so that flags fall at every phase of it.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=20)


def run(postgres: str, games: int) -> dict[str, Any]:
    with stage(postgres) as site, site:
        return uvloop.run(_measure(site, games))


async def _measure(site: Site, count: int) -> dict[str, Any]:
    advanced = await _open(site, populate(site, "cpu_games", count, "advanced"))
    novices = await _open(site, populate(site, "cpu_games", 2 * count, "novice"))
    flags = populate(site, "falling_flags", count - 2, 3, FLAGS_APART)
    watchers = await _open(site, flags)

    rng, began = random.Random(1), time.perf_counter()
    for socket in advanced:
        await socket.send("move", cell=rng.choice(SLOW_OPENINGS))
        await socket.until(lambda state: state["moves"])
    answers = asyncio.gather(*map(_answered_at, advanced))
    sweeps = asyncio.gather(*(_lateness(w, f["due"]) for w, f in zip(watchers, flags, strict=True)))
    replies = []
    while novices and not answers.done():
        asked = time.perf_counter()
        await (socket := novices.pop()).send("move", cell="e5")
        replies.append(await _answered_at(socket) - asked)
        await asyncio.sleep(0.5)
    times = await answers
    return {
        "answered": len(times),
        "in_turn": times == sorted(times),
        "first_and_last_answer_s": [round(at - began, 1) for at in (min(times), max(times))],
        "novice_replies": len(replies),
        "slowest_novice_reply_s": round(max(replies), 3),
        "flags": len(flags),
        "slowest_sweep_s": round(max(await sweeps), 3),
    }


async def _open(site: Site, games: list[dict[str, Any]]) -> list[Socket]:
    return [(await open_game([site.url], game))[0] for game in games]


async def _answered_at(socket: Socket) -> float:
    await socket.until(lambda state: len(state["moves"]) == 2)
    return socket.heard_at


async def _lateness(socket: Socket, due: float) -> float:
    await socket.until(lambda state: state["reason"])
    return time.time() - due
