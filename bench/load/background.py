"""Whether work that nobody waits for holds anyone up, on a site with a large archive.

Moves are timed with every game indexed, and then while the oldest are indexed again. They should
keep a p99 under 100 ms. Reviews are asked for on an idle site, and in the middle of a review that
nobody asked for. Those should take no longer.
"""

import argparse
import asyncio
import statistics
import sys
from typing import Any

import uvloop

from bench.load.players import percentile
from bench.load.stage import populate
from bench.load.tables import Tables
from tests.live.site import Site
from tests.live.stage import call, stage

MODULE = "bench.load.background_work"
OLD_GAMES = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--players", type=int, default=100_000, help="with ten games for each")
    parser.add_argument("--games", type=int, default=100, help="that are being played")
    parser.add_argument("--seconds", type=int, default=30, help="of moves, in each state")
    parser.add_argument("--reviews", type=int, default=10, help="in each state")
    parser.add_argument(
        "--pause", action="store_true", help="wait for Enter between filling and timing"
    )


def run(
    postgres: str, players: int, games: int, seconds: int, reviews: int, pause: bool
) -> dict[str, Any]:
    with stage(postgres) as site:
        populate(site, "past", players, 10 * players)
        if pause:
            print("Filled. Press Enter to begin timing.", file=sys.stderr)
            input()
        with site:
            report = {"reviews": call(site, MODULE, "time_reviews", reviews)}
            report["moves"] = uvloop.run(_time_moves(site, games, seconds))
        call(site, MODULE, "forget_oldest", OLD_GAMES)
        with site:
            report["moves_while_indexing"] = uvloop.run(_time_moves(site, games, seconds))
        return report | {"index": call(site, MODULE, "still_unindexed")}


async def _time_moves(site: Site, games: int, seconds: int) -> dict[str, Any]:
    tables = Tables(site)
    await tables.start(await asyncio.to_thread(populate, site, "matches", games, "3+5"))
    tables.latencies.clear()
    await asyncio.sleep(seconds)
    tables.stop()
    return {
        "count": len(tables.latencies),
        "p50_ms": round(1000 * statistics.median(tables.latencies), 1),
        "p99_ms": percentile(tables.latencies, 99),
        "slowest_ms": round(1000 * max(tables.latencies), 1),
        "faults": tables.faults,
    }
