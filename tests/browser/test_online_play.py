"""Live games, over a network that loses things."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE, play_out, start_room_game
from tests.playing import BLUE_WINS


class Network:
    """Stands between a page and its game's socket."""

    def __init__(self, person):
        self.loses_sent = self.loses_received = lambda frame: False
        self.sent, self.down = [], False
        person.page.route_web_socket("**/ws/games/**", self._connect)

    def _connect(self, page_side):
        self._page_side = page_side
        if self.down:
            return
        server = self._server = page_side.connect_to_server()

        def send(frame):
            self.sent.append(frame)
            if not self.loses_sent(frame):
                server.send(frame)

        page_side.on_message(send)
        server.on_message(lambda frame: self.loses_received(frame) or page_side.send(frame))

    def cut(self):
        self.down = True
        self._server.close()
        self._page_side.close()


@pytest.fixture
def game(friends):
    """Blue, Red and Blue's network, with the clocks running."""
    blue, red = friends()
    network = Network(blue)
    start_room_game(blue, red, pace="3+5")
    play_out(blue, red, "e5 a1")
    return blue, red, network


def test_a_dropped_move_shows_as_pending_is_resent_and_is_applied_once(game):
    blue, red, network = game
    network.loses_sent = lambda frame: '"move"' in frame
    blue.choose("c3")
    expect(blue.page.locator("[data-pending]:not([data-stone]) .stone")).to_be_visible()
    network.loses_sent = lambda frame: False
    red.sees_stone("c3")
    blue.reads("Blue played c3.")
    assert sum('"c3"' in frame for frame in network.sent) >= 2
    expect(red.page.locator("#moves button")).to_have_text(["e5", "a1", "c3"])


def test_a_move_whose_answer_is_lost_raises_no_error(game):
    blue, red, network = game
    network.loses_received = lambda frame: frame.startswith('{"type":"state"')
    blue.play("c3")
    blue.reads("Blue played c3.")
    red.sees_stones(3)


def test_a_lost_push_is_healed_on_the_open_socket(game):
    blue, red, network = game
    blue.play("c3")
    lost = []
    network.loses_received = lambda frame: '"i5"' in frame and not lost and not lost.append(frame)
    red.play("i5")
    blue.sees_stone("i5")
    assert lost


@pytest.mark.parametrize("silently", [False, True], ids=["cut", "asleep"])
def test_the_board_and_the_result_are_right_after_a_lost_connection(game, silently):
    blue, red, network = game
    blue.play("c3")
    if silently:
        network.loses_received = lambda frame: True
    else:
        network.cut()
    blue.reads("Connection lost")
    red.play("i5")
    red.press("Resign")
    red.press("Resign", within="dialog")
    red.reads("You lose")
    network.down, network.loses_received = False, lambda frame: False
    blue.reads("Red resigned.")
    blue.sees_stones(4)
    assert blue.page.inner_text("#near .clock") == red.page.inner_text("#far .clock")
    assert blue.page.inner_text("#far .clock") == red.page.inner_text("#near .clock")


def test_a_resignation_that_crosses_the_opponents_move_still_stands(game):
    blue, red, network = game
    blue.play("c3")
    network.loses_sent = lambda frame: '"resign"' in frame
    blue.press("Resign")
    blue.press("Resign", within="dialog")
    red.play("i5")
    blue.sees_stone("i5")
    network.loses_sent = lambda frame: False
    red.reads("Blue resigned.")


def test_an_undo_that_crosses_the_cpus_reply_still_stands(visit):
    guest = visit()
    network = Network(guest)
    network.loses_received = lambda frame: '"moves":["a1",' in frame
    guest.go(guest.post("/play/cpu/", level="advanced", colour="blue"))
    guest.play("a1")
    watching = visit()
    watching.go(guest.page.url)
    watching.sees_stones(2)
    guest.press("Undo")
    network.loses_received = lambda frame: False
    watching.sees_stones(0)
    guest.sees_stones(0)


def test_the_clock_follows_the_server_whatever_the_device_says(friends):
    blue, red = friends()
    blue.page.clock.set_system_time("2001-01-01")
    start_room_game(blue, red, pace="10+10")
    blue.reads("The first move is due in")
    play_out(blue, red, "e5 a1")
    blue.sees("9:5", within="#near .clock")
    blue.sees("10:00", within="#far .clock")


def test_a_player_who_has_gone_can_be_claimed_against(site, game):
    blue, red, _network = game
    red.page.close()
    blue.reads("Your opponent has dropped")
    a_minute_passes = f"""if True:
        from datetime import timedelta
        from django.db.models import F
        seats = Seat.objects.filter(user__name="{red.name}")
        seats.update(away_since=F("away_since") - timedelta(seconds=60))
    """
    site.run("shell", "-c", a_minute_passes)
    blue.page.reload()
    blue.press("Claim the win")
    blue.reads("Red left the game.")


def test_an_invitation_a_swap_and_a_rematch(friends):
    host, guest = friends(PHONE)
    guest.go("/rules/")
    host.go(host.post("/rooms/", colour="blue", swap_rule="on", pace="3+5"))
    host.sees("Online", within="#friends")
    host.press("Invite")
    guest.sees(f"{host.name} invites you to play", within="#notices")
    guest.page.reload()
    expect(guest.page.locator(".notice")).to_have_count(1)
    guest.press("Open", within="#notices")
    guest.press("Join")

    host.play("e3")
    guest.press("Swap")
    host.reads("The colours have been swapped.")
    play_out(host, guest, BLUE_WINS.removeprefix("e3"))
    guest.reads("You win!")
    guest.sees("Colours swapped after move 1")
    guest.press("Rematch")
    host.reads("Your opponent offers a rematch.")
    host.press("Rematch")
    host.reads("Your turn")
    expect(host.page.locator(".score")).to_have_text(["1", "0"])
    guest.sees_stones(0)


def test_a_waiting_player_plays_the_cpu_and_a_hidden_tab_calls_them(member):
    waiting, arriving = member(), member()
    waiting.context.add_init_script("""
        Object.defineProperty(document, "hidden", { get: () => Boolean(window.away) });
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (when) {
            window.heard = true;
            start.call(this, when);
        };
    """)
    waiting.go("/")
    waiting.press("Random match")
    waiting.press("Cancel")
    waiting.press("Random match")
    waiting.press("Play the CPU while you wait")
    waiting.press("Novice")
    waiting.play("e5")
    waiting.sees_stones(2)
    waiting.sees("Waiting for an opponent", within="#notices")
    waiting.page.evaluate("window.away = true; window.heard = false")

    arriving.go("/")
    arriving.press("Random match")
    expect(waiting.page).to_have_title("● Your game has started.")
    assert waiting.page.evaluate("window.heard")
    waiting.press("Open", within="#notices")
    waiting.sees(arriving.name, within="#far")
