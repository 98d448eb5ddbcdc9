"""Boards that are drawn once and kept, and the scripts that a game's page asks for first."""

import re

from django.conf import settings
from django.utils import translation

from games.rendering.tags import board
from games.rules import Position


def test_a_kept_board_is_in_its_readers_language_and_has_its_own_marks():
    position = Position.after(["e3", "a1", "e4", "i5"])
    for language, word in [("en", ">lose<"), ("ja", ">負け<"), ("en", ">lose<")]:
        with translation.override(language):
            assert word in board(position)
    assert [board(position, lose).count("data-lose") for lose in (True, False)] == [2, 0]


def imported_by(script):
    names = re.findall(r'^import .*?"(.+?)";', script.read_text(), re.MULTILINE | re.DOTALL)
    return {script}.union(*(imported_by((script.parent / name).resolve()) for name in names))


def test_the_game_page_preloads_all_that_its_first_script_imports():
    static = (settings.ASSETS_DIR / "static").resolve()
    page = (settings.ASSETS_DIR / "templates/games/game.html").read_text()
    preloaded = {static / path for path in re.findall(r"modulepreload.*?'(.+?)'", page)}
    start = static / "js/game/start.js"
    assert preloaded | {start} == imported_by(start)
