import pytest

from cpu import worker
from cpu.engine.openings import balanced_first_moves, opening
from games.levels import TOP_RUNG
from games.rules import CELLS, Position, Side
from games.services import hints
from games.services.play import swap
from games.services.start import start_cpu_game
from tests.playing import GUEST, play, send, state

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def fair_game(side, rung=1):
    return start_cpu_game(GUEST, rung, side, swap_rule=True)


def hint_in(game):
    worker.hint(game.pk, send(hints.ask, game, GUEST).game.play_version)
    return state(game)["hints"]


@pytest.mark.parametrize("rung", [1, TOP_RUNG])
def test_the_cpu_opens_on_a_balanced_cell(rung):
    game = fair_game(Side.RED, rung)
    worker.move(game.pk, game.version)
    assert state(game)["moves"][0] in [cell.name for cell in balanced_first_moves()]
    assert state(game)["can_swap"]


def test_the_cpu_takes_a_winning_first_stone_once_and_answers_a_weak_one():
    strong = play(fair_game(Side.BLUE), "e5")
    for _ in range(2):
        worker.move(strong.pk, strong.version)
    assert (state(strong)["swapped"], state(strong)["moves"]) == (True, ["e5"])

    weakest = min(CELLS, key=lambda cell: opening(Position().play(cell)).blue_chance)
    weak = play(fair_game(Side.BLUE), weakest.name)
    worker.move(weak.pk, weak.version)
    assert (state(weak)["swapped"], len(state(weak)["moves"])) == (False, 2)


def test_a_hint_does_not_call_a_first_stone_a_win_that_the_cpu_would_take():
    hint = hint_in(fair_game(Side.BLUE))
    assert hint["reason"] == "balanced"
    assert hint["cell"] in [cell.name for cell in balanced_first_moves()]


def test_a_hint_does_not_call_a_position_lost_that_a_swap_would_win():
    game = play(fair_game(Side.RED), "e5")
    assert hint_in(game)["reason"] == "swap"
    send(swap, game, GUEST)
    assert state(game)["hints"]["cell"] is None
