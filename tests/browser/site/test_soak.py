"""The load benchmark's visitors ask of the site what a real browser does."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.load import players
from bench.load.soak.habits import LIVE_PAGES, QUIET_PAGES
from bench.load.soak.visitor import RETRY_SECONDS, Tally, Visitor
from tests.browser.person import DESKTOP, Person
from tests.e2e.waiting import eventually
from tests.tools.line import Line

SCRIPTS = Path(__file__).parents[3] / "static/js"
KEPT = ("GET /static/", "GET /catalogue/", "GET /offline/")  # A browser fetches these only once.


def asked(line):
    return {request for request in line.requests if not request.startswith(KEPT)}


def imitate(site, session, path):
    async def open_page(line):
        visitor = Visitor(line.url, session, Tally())
        await visitor.go(path)
        for socket in (visitor.site, getattr(visitor, "socket", visitor.site)):
            await socket.until(bool)
        await asyncio.to_thread(eventually, lambda: "GET /service-worker.js" in line.requests)
        await visitor.leave()
        await visitor.http.close()
        return asked(line)

    # Playwright's event loop has this thread.
    with Line(site.port) as line, ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, open_page(line)).result()


def test_a_visitor_makes_the_requests_and_opens_the_sockets_of_each_page(browser, site):
    with Line(site.port) as line:
        person = Person(browser, line.url, DESKTOP | {"service_workers": "allow"})
        person.post("/accounts/login/", name="Imitated")
        [session] = [c["value"] for c in person.context.cookies() if c["name"] == "sessionid"]
        game = person.post("/play/cpu/", level="novice", colour="blue")
        arena = person.post("/arenas/", name="Load", pace="3+5", minutes="30", starts_in="60")
        others = [url.removeprefix(line.url) for url in (game, arena)]
        person.go("/rules/").evaluate("navigator.serviceWorker.ready.then(() => {})")
        for path in [*QUIET_PAGES, *LIVE_PAGES, "/play/random/", *others]:
            imitated = imitate(site, session, path)
            person.go("about:blank")
            line.requests.clear()
            person.go(path)
            eventually(lambda: asked(line) >= imitated)  # noqa: B023
            assert asked(line) == imitated
        person.context.close()


def test_a_visitor_pings_and_reconnects_as_often_as_the_scripts():
    def seconds(script, name):
        [value] = re.findall(rf"const {name} = (.*);", (SCRIPTS / script).read_text())
        return [int(ms) / 1000 for ms in re.findall(r"\d[\d_]*", value)]

    assert seconds("game/commands.js", "PING_MS") == [players.GAME_PING_SECONDS]
    assert seconds("live/feed.js", "PING_MS") == [players.SITE_PING_SECONDS]
    assert seconds("site/notices.js", "PING_MS") == [
        players.SITE_PING_SECONDS,
        players.WAITING_PING_SECONDS,
    ]
    assert seconds("connection.js", "RETRY_MS") == RETRY_SECONDS
