"""What an idle site costs in CPU time and memory, beside another checkout.

Both run under `honeycomb up` at the same time. Each first does every kind of job, and is then left
with no visitor and no unfinished timed game.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from tests.e2e.waiting import eventually
from tests.live.client import Client
from tests.live.site import ROLES, Site
from tests.live.stage import stage
from tests.tools.push_service import PushService

# Until the idle queue too has done its jobs on the finished game, and given its memory back.
SETTLING_SECONDS = 230
BLUE_WINS = "e3 a1 e4 a3 e6 a5 e5"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("other", help="the `honeycomb` command of another checkout")
    parser.add_argument("--seconds", type=int, default=120)


def run(postgres: str, *, other: str, seconds: int) -> dict[str, Any]:
    with _used_site(postgres, other) as theirs, _used_site(postgres) as ours:
        time.sleep(SETTLING_SECONDS)
        sites = {"other": _parts(theirs), "this": _parts(ours)}
        before = {name: _cpu_ms(parts) for name, parts in sites.items()}
        time.sleep(seconds)
        cpu = {
            name: {part: (ms - before[name][part]) * 60 / seconds for part, ms in after.items()}
            for name, after in zip(sites, map(_cpu_ms, sites.values()), strict=True)
        }
        memory = {name: _pss_mb(parts) for name, parts in sites.items()}
    return {"cpu_ms_a_minute": _compare(cpu), "pss_mb": _compare(memory)}


@contextmanager
def _used_site(postgres: str, program: str = "") -> Iterator[Site]:
    with PushService() as service, stage(postgres, program=program) as site:
        site.env |= service.site_environment | {"REDIS_URL": ""}  # Its own Redis is counted.
        with site:
            _do_every_job(site, service)
            yield site


def _do_every_job(site: Site, service: PushService) -> None:
    one, other = Client(site.url, "one"), Client(site.url, "other")
    device = service.subscribe(one.get("/web-push/").json()["key"])
    one.post("/web-push/", **device.form)
    other.post(one.post("/rooms/", colour="blue") + "join/")
    eventually(lambda: device.attempts)

    for level in ["novice", "advanced"]:
        with one.open(one.post("/play/cpu/", level=level, colour="blue")) as game:
            game.move("a1")
            game.until(lambda state: len(state["moves"]) == 2)
            game.send("hint")
            game.until(lambda state: state["hints"]["cell"])

    with one.open("/site/") as notices, other.open("/site/"):
        for seeker in (one, other):
            seeker.post("/play/random/")
        path = f"/games/{notices.until(lambda state: state['games'])['games'][0]['id']}/"
    with one.open(path) as ones, other.open(path) as others:
        blue, red = (ones, others) if ones.state["you"] == ["blue"] else (others, ones)
        for ply, cell in enumerate(BLUE_WINS.split()):
            (red if ply % 2 else blue).move(cell)
    review = one.post(f"{path}review/")
    eventually(lambda: 'id="reviewing"' not in one.get(review).text, seconds=120)


def _parts(site: Site) -> dict[str, list[psutil.Process]]:
    parts = {role: site.processes(role) for role in ROLES}
    rest = set(site.processes()).difference(*parts.values())
    return parts | {"launcher": [psutil.Process(site.process.pid), *rest]}


def _cpu_ms(parts: dict[str, list[psutil.Process]]) -> dict[str, float]:
    return {
        part: 1000 * sum(each.cpu_times().user + each.cpu_times().system for each in processes)
        for part, processes in parts.items()
    }


def _pss_mb(parts: dict[str, list[psutil.Process]]) -> dict[str, float]:
    return {
        part: sum(each.memory_full_info().pss for each in processes) / 1e6
        for part, processes in parts.items()
    }


def _compare(sites: dict[str, dict[str, float]]) -> dict[str, Any]:
    totals = {name: sum(parts.values()) for name, parts in sites.items()}
    return {
        name: {part: round(amount) for part, amount in (parts | {"all": totals[name]}).items()}
        for name, parts in sites.items()
    } | {"ratio": round(totals["this"] / totals["other"], 3)}
