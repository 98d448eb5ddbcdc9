"""Layout, access and weight."""

from io import BytesIO
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, LANDSCAPE, PHONE, start_room_game
from tests.browser.tour import tour

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The themes differ in nothing but colours.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Only experimental rules read style sheets. Axe would copy the admin's inline, which is forbidden.
PRELOAD = {"assets": ["media"]}
CUT_OFF = Path(__file__).with_name("cut_off.js").read_text().strip().removesuffix(";")


def cut_off(page):
    """What is cut off on the narrowest phone, with ordinary text and at twice its size."""
    found = []
    page.set_viewport_size({"width": 320, "height": 568})
    for size in ("100%", "200%"):
        page.evaluate("(size) => document.documentElement.style.fontSize = size", size)
        found += [(size, part) for part in page.evaluate(CUT_OFF)]
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(PHONE["viewport"])
    return found


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_no_page_has_an_access_violation_or_is_cut_off(site, visit, member, locale):
    axe, violations = Axe(), []
    for name, page in tour(site, visit, member, PHONE | {"locale": locale}):
        assert page.get_attribute("html", "lang") == locale
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
        page.evaluate(axe.axe_script)
        for theme, rules in [("dark", COLOUR_RULES), ("light", WCAG)]:
            page.emulate_media(color_scheme=theme)
            options = {"runOnly": rules, "resultTypes": ["violations"], "preload": PRELOAD}
            found = page.evaluate("async (o) => (await axe.run(o)).violations", options)
            violations += [(name, theme, v["id"], v["nodes"][0]["html"]) for v in found]
        violations += [(name, *part) for part in cut_off(page)]
    assert violations == []


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE, DESKTOP], ids=["phone", "side", "desktop"])
def test_the_game_fits_the_screen(friends, device):
    blue, red = friends(device)
    start_room_game(blue, red, pace="3+5")
    for part in (".board", "#near", "#far", "#near .clock", "#far .clock", ".status", ".actions"):
        expect(blue.page.locator(part)).to_be_in_viewport(ratio=0.999)
    assert blue.cell("e6").bounding_box()["x"] - blue.cell("e5").bounding_box()["x"] >= 36
    expect(blue.page.locator("html")).to_have_css("touch-action", "manipulation")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_game_page_is_light_and_steady_and_asks_no_other_host(site, visit, device):
    guest = visit(device, locale="ja", reduced_motion="no-preference")
    requests = []
    guest.page.on("requestfinished", lambda request: requests.append(request))
    page = guest.go(guest.post("/play/cpu/", level="novice", colour="red"))
    guest.sees_stones(1)
    assert all(request.url.startswith(site.url) for request in requests)
    assert 0 < sum(request.sizes()["responseBodySize"] for request in requests) < 120_000
    shifts = page.evaluate("""() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        return observer.takeRecords().map((shift) => shift.sources.map((s) => s.node?.outerHTML));
    }""")
    assert shifts == []


def test_a_phone_has_labelled_tabs_under_the_thumb_except_beside_a_board(friends):
    blue, red = friends(PHONE)
    page = blue.go("/")
    tabs, menu = page.locator(".tabs"), page.locator(".menu")
    shown = page.locator(".tabs > a:visible, .tabs summary")
    expect(shown).to_have_text(["Play", "Puzzles", "Friends", "Leaderboard", "Menu"])
    bar = tabs.bounding_box()
    assert bar["y"] + bar["height"] == PHONE["viewport"]["height"]

    shown.last.tap()
    for link in menu.get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(20, 20)  # Over the link to the home page.
    expect(menu).to_be_hidden()
    shown.last.press("Enter")
    menu.get_by_role("link").first.press("Escape")
    expect(menu).to_be_hidden()
    expect(shown.last).to_be_focused()

    red.post(blue.post("/rooms/", pace="1d", colour="blue") + "join/")
    blue.go("/settings/")
    expect(shown).to_have_text(["Play", "Puzzles", "Friends", "1 Your turn", "Menu"])
    page.set_viewport_size({"width": 360, "height": 340})  # As a keyboard leaves it.
    assert tabs.bounding_box()["y"] == 0
    page.set_viewport_size(PHONE["viewport"])
    page.tap("#turns")
    blue.reads("Your turn")
    expect(shown).to_have_text(["1 Your turn", "Menu"])
    assert tabs.bounding_box()["y"] < 10


def test_the_masthead_and_tabs_fit_when_a_phone_enlarges_all_text(visit):
    page = visit(PHONE | {"viewport": {"width": 320, "height": 568}}, locale="ja").go("/rules/")
    expect(page.locator(".tabs")).to_have_css("font-size", "12px")
    for path in ("/rules/", "/tutorial/"):
        page.goto(path)
        for part in (".masthead", ".tabs"):
            page.locator(part).evaluate("(part) => part.style.fontSize = '20px'")
        for control in page.locator(".masthead :is(a, summary):visible").all():
            expect(control).to_be_in_viewport(ratio=0.99)


def test_the_rules_lead_to_the_tutorial_at_once_and_their_boards_show_named_cells(visit):
    guest = visit(PHONE)
    page = guest.go("/rules/")
    button = guest.control("tutorial").bounding_box()
    assert button["y"] + button["height"] < page.locator(".tabs").bounding_box()["y"]
    page.get_by_text("How are the cells named?").tap()
    expect(page.locator(".names text")).to_have_text(["a1", "a5", "e5"])
    guest.go("/openings/?first=b2")
    page.locator(".replies b", has_text="i5").tap()
    expect(page.locator("#replies .names text")).to_have_text(["b2", "i5"])
    expect(page.locator("#replies .names text").last).to_be_in_viewport()


def test_a_guests_settings_change_the_board_and_keep_the_confirmation(visit):
    guest = visit()
    page = guest.go("/settings/")
    page.get_by_label("Dark").check()
    page.get_by_label("“Lose” marks").uncheck()
    page.get_by_label("Names on the cells").check()
    guest.press("Save")
    guest.go(guest.post("/play/local/"))
    for cell in ("e3", "a1", "e4", "a3"):
        guest.play(cell)
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 20, 17)")
    expect(guest.cell("e5").locator(".cell-name")).to_be_visible()
    expect(page.locator("[data-lose]")).to_have_count(0)
    guest.play("e5", losing=True)
    with page.expect_response("**/settings/sound/"):
        guest.press("Sound")
    page.reload()
    expect(guest.control("Sound")).to_have_attribute("aria-pressed", "false")


def test_times_are_in_the_players_own_zone(visit):
    guest = visit(timezone_id="Asia/Tokyo", locale="ja")
    guest.post("/play/local/")
    time = guest.go("/").locator("time")
    hour, minute = time.get_attribute("datetime").split("T")[1].split(":")[:2]
    expect(time).to_contain_text(f" {(int(hour) + 9) % 24}:{minute}")


def test_enter_that_confirms_japanese_text_submits_nothing(member):
    person = member()
    page = person.go("/friends/")
    page.get_by_role("searchbox").focus()
    keys = person.context.new_cdp_session(page)
    enter = {"type": "keyDown", "key": "Enter", "text": "\r"}
    page.evaluate("addEventListener('submit', () => { window.submitted = true; })")
    keys.send("Input.insertText", {"text": "蜂"})
    keys.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    assert not page.evaluate("window.submitted || location.search")
    page.keyboard.press("Enter")
    person.sees("Players found")


def test_the_site_can_be_added_to_a_home_screen(visit):
    guest = visit(PHONE)
    page = guest.go("/")
    app = page.request.get(page.get_attribute("link[rel=manifest]", "href")).json()
    assert (app["display"], app["start_url"]) == ("standalone", "/")
    sizes = [
        Image.open(BytesIO(page.request.get(icon["src"]).body())).size for icon in app["icons"]
    ]
    assert sizes == [(192, 192), (512, 512)]
