"""A walk through every page and state, which uses no words and so works in any language."""

import secrets

from playwright.sync_api import expect

from tests.browser.person import play_out
from tests.playing import BLUE_WINS

PRACTISE = """(preset) => {
    const form = document.querySelector("main form");
    for (const [name, value] of Object.entries({ preset, practice: "on", level: "novice" }))
        form.append(Object.assign(document.createElement("input"), { name, value }));
    form.submit();
}"""


def tour(site, visit, member, device):
    """Yields each stop's name and its page."""
    yield from _as_guest(visit(device))
    yield from _climbing(visit(device))
    yield from _studying(visit(device))
    # The widest names that there can be, one of them made of markup.
    mark = secrets.token_hex(2)
    host = member(device, name=f"{'蜂' * 16}{mark}")
    guest = member(device, name=f"<b>WWWWWWWWWWWWW{mark}")
    yield from _meeting(host, guest)
    yield from _playing(host, guest)
    yield from _in_an_arena(host, guest)
    site.run("promote", guest.name).check_returncode()
    yield from _operating(guest, host)


def _as_guest(guest):
    for path in [
        "",
        "rules/",
        "openings/?first=e5",
        "openings/drill/",
        "watch/",
        "play/cpu/",
        "accounts/login/",
        "accounts/inactive/",
        "settings/",
        "privacy/",
        "bots/",
        "bots/guide/",
        "api/v1/docs",
    ]:
        yield path.strip("/").replace("/", "-") or "home", guest.go(f"/{path}")
    guest.page.click("#menu summary")
    yield "menu", guest.page
    guest.expected_errors = ["404"]
    yield "not-found", guest.go("/nowhere/")
    page = guest.go(guest.post("/play/cpu/", level="novice", colour="blue"))
    page.click("[data-command=hint]")
    expect(page.locator("[data-hint]")).to_be_visible()
    yield "hint", page
    guest.go(guest.post("/play/local/"))
    play_out(guest, guest, "e3 a1 e4 a3")
    guest.choose("e5")
    yield "confirming", page
    page.click("dialog [value=yes]")
    guest.sees_stone("e5")
    guest.has_sent_all()
    yield "three", page
    yield "no-review", guest.go(f"{page.url}review/")
    page.click("main .primary")
    expect(page.locator(".standings")).to_be_visible()
    yield "review", page
    page.click("#learn")
    yield "mistake", page
    yield "your-games", guest.go("/games/")
    yield "offline-game", guest.go("/play/offline/")
    yield "offline", guest.go(f"/offline/{page.get_attribute('html', 'lang')}/notice/")


def _climbing(guest):
    game = guest.post("/play/cpu/", first="e5")
    page = guest.go(game)
    guest.sees_stones(2)
    guest.play(page.locator(".cell:not([data-stone])").first.get_attribute("data-cell"))
    guest.sees_stones(4)
    analysis = page.get_attribute("#analyse", "href")
    guest.go("/play/cpu/").evaluate(PRACTISE, analysis.split("moves=")[1].split("&")[0])
    expect(page.locator("[name=assist]")).to_be_attached()
    yield "consent", page
    guest.go(game).click("[data-command=resign]")
    page.click("dialog [value=yes]")
    expect(page.locator("#review")).to_be_visible()
    yield "lost-to-the-cpu", page
    page.click("#review button")
    expect(page.locator(".standings")).to_be_visible()
    yield "own-review", page


def _studying(guest):
    page = guest.go("/analysis/?moves=e1d3e2f2")
    expect(page.locator("#best button").first).to_be_visible()
    page.click("[data-step=back]")
    guest.play("a1")
    yield "analysis", page
    page.click("[data-opens=sharing]")
    yield "sharing", page
    yield "import", guest.go("/analysis/?moves=e5j1")
    page.fill("textarea", "e5 d4 1-0 e5 c3 0-1")
    page.click("form .primary")
    expect(page.locator(".game-row")).to_have_count(2)
    yield "pick", page
    for path in ("puzzles/", "puzzles/next/", "tutorial/"):
        yield path.strip("/").replace("/", "-"), guest.go(f"/{path}")


def _meeting(host, guest):
    yield "no-friends", host.go("/friends/")
    yield "invitation", guest.go(host.page.input_value("input[readonly]"))
    yield "new-profile", host.go(f"/players/{host.name}/")
    yield "own-settings", host.go("/settings/")
    yield "no-bots", host.go("/settings/bots/")
    host.page.fill("[name=name]", f"{'ロ' * 16}{host.name[-4:]}")
    host.page.click("main .primary")
    expect(host.page.locator("#token")).to_be_visible()
    yield "token", host.page
    yield "own-bots", host.go("/settings/bots/")
    yield "bot-profile", host.go(host.page.get_attribute("main .name", "href"))
    host.go("/settings/bots/")
    yield "deleting-a-bot", host.go(host.page.get_attribute("[href$='/delete/']", "href"))
    yield "leaving", host.go("/settings/delete/")
    yield "waiting", host.go(host.post("/play/random/"))
    host.post("/play/random/cancel/")
    host.post("/challenges/", pace="3d")
    yield "own-challenges", host.go("/challenges/")
    yield "challenges", guest.go("/challenges/")
    room = host.post("/rooms/", pace="10+10", colour="blue", rated="on", swap_rule="on")
    yield "rooms", host.go("/rooms/")
    yield "room-door", guest.go(room)
    guest.page.click("#visit button")
    expect(host.page.locator(".notice")).to_be_visible()
    yield "notice", host.page
    yield "request", host.go("/friends/?q=W")
    yield "room", host.go(room)
    host.page.click("#visitors .primary")


def _playing(host, guest):
    host.play("e3")
    expect(guest.page.locator("[data-command=swap]")).to_be_visible()
    yield "swap", guest.page
    play_out(guest, host, BLUE_WINS.removeprefix("e3"))
    guest.page.click("[data-command=rematch]")
    expect(host.page.locator("[data-command=no_rematch]")).to_be_visible()
    yield "won", host.page
    host.page.click("#greet")
    yield "greetings", host.page
    host.page.keyboard.press("Escape")
    host.page.click("#star")
    host.page.click("[data-opens=noting]")
    host.page.fill("#noting textarea", f"<b>{'W' * 150}")
    yield "note", host.page
    host.page.click("#noting .primary")
    expect(host.page.locator("#note")).to_be_visible()
    yield "stars", host.go("/stars/")
    yield "filtered", host.go(f"/players/{host.name}/?noted=on&since=2020-01-01&pace=x")
    expect(guest.go("/mistakes/").locator(".costs")).to_be_visible()
    yield "mistakes", guest.page
    yield "games-of-a-mistake", guest.go("/mistakes/lost/")
    host.post("/play/cpu/", level="intermediate", colour="blue")
    yield "unfinished", host.go("/")
    yield "friends", host.go("/friends/")
    yield "profile", guest.go(f"/players/{host.name}/")
    slow_game = guest.post(f"{host.post('/rooms/', pace='1d', colour='blue')}join/")
    yield "blocking", guest.go(guest.page.get_attribute("[href$='/block/']", "href"))
    guest.go(f"/players/{host.name}/")
    yield "report", guest.go(guest.page.get_attribute("[href$='/report/']", "href"))
    yield "decisions", guest.go("/settings/decisions/")
    yield "leaderboard", host.go("/leaderboard/")
    expect(host.go("/analysis/#explorer").locator("#explored-total")).not_to_be_empty()
    yield "explorer", host.page
    guest.go(f"{slow_game}plan/?line=e5a1e6a3").click("#save button")
    expect(guest.page.locator("#plan li")).to_be_visible()
    yield "plan", guest.page
    yield "holiday", host.go("/holiday/")
    host.post("/holiday/", days="7")
    yield "on-holiday", host.go("/")
    yield "opponent-on-holiday", guest.go(slow_game)


def _in_an_arena(host, guest):
    form = {"name": "W" * 50, "pace": "3+5", "minutes": "30", "starts_in": "90", "weekly": "on"}
    arena = host.post("/arenas/", **form)
    yield "arenas", host.go("/arenas/")
    for person in (host, guest):
        person.post(f"{arena}join/")
    yield "arena", host.go(arena)
    yield "arena-change", host.go(f"{arena}change/")
    host.go(arena)
    yield "wall", guest.go(f"{arena}wall/")
    guest.go(arena)
    host.post(f"{arena}start/")
    host.play("e3")
    play_out(guest, host, BLUE_WINS.removeprefix("e3"))
    host.post(f"{arena}end/")
    expect(host.page.locator(".crosstable")).to_be_visible()
    yield "arena-over", host.page


def _operating(operator, reported):
    page = operator.go(f"/players/{reported.name}/")
    form = page.get_attribute("[href$='/report/']", "href")
    game = operator.go(form).locator("[name=game] option").last.get_attribute("value")
    operator.post(form, reason="engine", game=game)
    yield "front-page", operator.go("/admin/")
    yield "reports", operator.go("/admin/accounts/report/")
    yield "a-report", operator.go(page.get_attribute("#result_list tbody th a", "href"))
    yield "voiding", operator.go(page.get_attribute("[href*='/voiding/']", "href"))
    page.check("[name=games]")
    page.click("#content button")
    page.wait_for_url("**/change/")
    yield "sanction", page
    yield "sanctioned", reported.go("/settings/decisions/")
    for model in ("accounts/user", "games/game", "matchmaking/arena"):
        name = model.split("/")[1]
        yield f"admin-{name}s", operator.go(f"/admin/{model}/")
        yield f"admin-{name}", operator.go(page.get_attribute("#result_list tbody th a", "href"))
