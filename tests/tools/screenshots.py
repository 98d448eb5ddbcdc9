"""Remake the README's picture from a demo site: `make screenshots`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.live.site import Site
from tests.browser.person import PHONE, Person, play_out
from tests.tools import chromium

PICTURE = Path(__file__).parents[2] / "docs/screenshot.png"
# The demo data: two made-up accounts, and a game in which Red cannot block.
NAMES = ["Worker bee", "みつばち"]
GAME = "e3 d5 g5 c3 c6 f4 g2 f7 e4 c2 e6"
LAYOUT = """<body style="margin:0; padding:24px; display:flex; gap:24px; background:#e9d6a6">
<style>img {{ height: 640px; border-radius: 16px; box-shadow: 0 4px 18px #0004 }}</style>{}"""


def demo_game(browser, url):
    devices = [
        {"viewport": {"width": 1040, "height": 640}},
        PHONE | {"locale": "ja", "color_scheme": "dark"},
    ]
    people = [Person(browser, url, device | {"reduced_motion": "reduce"}) for device in devices]
    for person, name in zip(people, NAMES, strict=True):
        person.post("/accounts/login/", name=name)
    blue, red = people
    red.post(blue.go("/friends/").input_value("input[readonly]"))
    blue.go(blue.post("/rooms/", pace="3+5", colour="blue", rated="on"))
    red.go(blue.page.url).click("#visit button")
    play_out(blue, red, GAME)
    red.sees_stones(len(GAME.split()))
    return people


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        shots = [
            base64.b64encode(p.page.screenshot()).decode() for p in demo_game(browser, site.url)
        ]
        page = browser.new_page(viewport={"width": 1040 + 360 + 3 * 24, "height": 640 + 2 * 24})
        page.set_content(
            LAYOUT.format("".join(f'<img src="data:image/png;base64,{s}">' for s in shots))
        )
        page.screenshot(path=PICTURE)
