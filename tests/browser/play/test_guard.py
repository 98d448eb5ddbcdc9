"""Someone with no account tries the engine on a rated game that is being played."""

from playwright.sync_api import expect

from tests.browser.person import PHONE, play_out, start_room_game


def test_a_private_window_gets_no_help_until_the_game_is_over(friends, visit):
    (blue, red), onlooker = friends(), visit(PHONE)
    start_room_game(blue, red, rated="on", pace="1d")
    play_out(blue, red, "b2 h3 f1 c6")
    blue.sees_stones(4)

    onlooker.expected_errors.append("403")
    page = onlooker.go("/analysis/?moves=b2h3f1c6")
    onlooker.sees("A rated game is being played near this position")
    expect(page.locator(".board [data-worth]")).to_have_count(0)

    onlooker.press("Previous move")
    onlooker.press("Play the CPU from here")
    onlooker.play("c6")
    onlooker.reads("A rated game is at a position like this.")
    onlooker.sees_stones(4)

    red.press("Resign")
    red.press("Resign", within="dialog")
    red.reads("You lose")
    onlooker.press("Try again")
    onlooker.sees_stones(5)
