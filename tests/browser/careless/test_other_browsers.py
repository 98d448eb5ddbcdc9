"""What browsers other than a new Chromium need, checked by their data or with stand-ins."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import play_out, start_room_game
from tests.tools import node

TOO_NEW = {
    "light-dark()": ("css", ":root { --ink: light-dark(#000, #fff); }"),
    "color-mix()": ("css", "a { color: color-mix(in srgb, red, blue); }"),
    "a media range": ("css", "@media (width < 52rem) { a { color: red; } }"),
    ":has": ("css", "a:has(b) { color: red; }"),
    "nesting": ("css", "a { & b { color: red; } }"),
    "container-name": ("css", "a { container-name: card; }"),
    "subgrid": ("css", "a { grid-template-columns: subgrid; }"),
    "toSorted": ("js", "[2, 1].toSorted();"),
    "timeout": ("js", "AbortSignal.timeout(1);"),
    "requestSubmit": ("js", "document.forms[0].requestSubmit();"),
    "checkVisibility": ("js", "document.body.checkVisibility();"),
    "requestIdleCallback": ("js", "requestIdleCallback(() => {});"),
    "OffscreenCanvas": ("js", 'if ("PushManager" in self) new OffscreenCanvas(1, 1);'),
    "lookbehind": ("js", "/(?<=a)b/.test('ab');"),
}


def test_the_lint_names_what_a_supported_browser_lacks_unless_it_is_tested_for(tmp_path):
    for n, (extension, source) in enumerate(TOO_NEW.values()):
        (tmp_path / f"{n}.{extension}").write_text(source)
    (tmp_path / "fine.css").write_text("@supports selector(:has(*)) { a:has(b) { inset: 0; } }")
    (tmp_path / "fine.js").write_text('if ("share" in navigator) navigator.share([1].at(-1));')
    (tmp_path / "push.js").write_text('if ("PushManager" in self) PushSubscription.name;')
    node.install()
    check = node.check_browsers(tmp_path, capture_output=True, text=True)
    named = [line.split(": ")[1].split(" is not in")[0] for line in check.stdout.splitlines()]
    assert (check.returncode, sorted(named)) == (1, sorted(TOO_NEW))


@pytest.mark.parametrize("device", ["light", "dark"])
def test_the_theme_is_the_chosen_one_or_else_the_devices(visit, device):
    colours = {"light": "rgb(251, 244, 228)", "dark": "rgb(23, 20, 17)"}
    page = visit(color_scheme=device).go("/")
    expect(page.locator("body")).to_have_css("background-color", colours[device])
    for theme, colour in colours.items():
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        expect(page.locator("body")).to_have_css("background-color", colour)


# As Chrome's does, it wraps each text in <font>, and translates again whatever is written later.
TRANSLATOR = """() => {
    window.translated = [];
    const game = document.querySelector(".game");
    const translate = () => {
        const texts = document.createNodeIterator(game, NodeFilter.SHOW_TEXT);
        for (let text; (text = texts.nextNode()); ) {
            if (text.parentElement.closest("font, svg, [translate=no]")) continue;
            translated.push(text.data);
            const font = document.createElement("font");
            font.textContent = `«${text.data}»`;
            text.replaceWith(font);
        }
    };
    translate();
    new MutationObserver(translate).observe(document.body, { subtree: true, childList: true });
}"""


def test_a_translated_page_is_left_alone_until_there_is_news(friends):
    blue, red = friends()
    start_room_game(blue, red, pace="10+10")
    play_out(blue, red, "e5 a1")
    blue.reads("Red played a1.")
    blue.page.evaluate(TRANSLATOR)
    clock = blue.page.locator("#near .clock")
    expect(clock).not_to_have_text(clock.inner_text())
    assert blue.page.evaluate("translated").count("Your turn") == 1

    blue.play("c3")
    blue.reads("«Opponent's turn»")
    expect(blue.page.locator("#far .name")).to_have_text(red.name)
    expect(blue.page.locator("#moves button")).to_have_text(["e5", "a1", "c3"])
    expect(clock).not_to_contain_text("«")
