"""A real backlog, of moves that wait for a locked database, as a visitor meets it."""

from contextlib import ExitStack

from infra.realtime import load
from tests.browser.network import Network
from tests.browser.person import PHONE
from tests.e2e.waiting import eventually
from tests.live.client import Client

HIDDEN_WHILE_AWAY = "Object.defineProperty(document, 'hidden', { get: () => away })"


def test_a_busy_site_says_so_loses_no_form_and_recovers_by_itself(site, visit, member):
    reader, starter = visit(PHONE, locale="ja"), visit()
    seeker, watcher = member(), visit()
    reader.expected_errors = starter.expected_errors = seeker.expected_errors = ["503"]
    starter.go("/play/cpu/")
    seeker.go("/")
    watcher.context.add_init_script("window.away = true;" + HIDDEN_WHILE_AWAY)
    heard = []
    Network(watcher).loses_received = heard.append
    watcher.go("/watch/")
    with ExitStack() as sockets:
        guests = [Client(site.url) for _ in range(load.of_writes.crowd + 1)]
        games = [sockets.enter_context(each.open(each.post("/play/local/"))) for each in guests]
        with site.locked():
            for game in games:
                game.send("move", cell="e5")
            eventually(lambda: guests[0].get("/rules/").status_code == 503)
            reader.go("/leaderboard/")
            reader.sees("サイトが混み合っています")
            starter.press("Novice")
            starter.sees("nothing was started")
            seeker.press("Random match")
            seeker.sees("nothing was started")
            watcher.page.evaluate(
                "away = false; document.dispatchEvent(new Event('visibilitychange'))"
            )
            eventually(lambda: watcher.page.title() and "1013" in "".join(heard))
        for game in games:
            game.until(lambda state: state["moves"])
    reader.page.wait_for_selector(".masthead")
    starter.press("Try again")
    starter.page.wait_for_url("**/games/*/")
    seeker.press("Try again")
    seeker.press("Cancel", within="#search")
    eventually(lambda: watcher.page.title() and '"playing"' in "".join(heard))
