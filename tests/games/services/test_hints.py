import pytest

from games.rules import Cell
from games.services import hints
from games.services.play import move, undo
from tests.playing import GUEST, cpu_game, match, play, refused, send, state

pytestmark = pytest.mark.django_db
I5 = Cell.named("i5")


def take_hint(game):
    hints.deliver(game.pk, send(hints.ask, game, GUEST).game.play_version, I5)


def test_a_hint_costs_one_when_it_arrives():
    game = cpu_game()
    send(hints.ask, game, GUEST)
    assert state(game)["hints"] == {"left": 3, "awaited": True, "cell": None, "reason": None}
    hints.deliver(game.pk, game.version, I5)
    assert state(game)["hints"] == {"left": 2, "awaited": False, "cell": "i5", "reason": "estimate"}
    assert state(game)["assisted"]


def test_there_are_three_and_undo_gives_none_back():
    game = cpu_game()
    for moves in ["e5 a1", "c3 a3", "g3 a5"]:
        take_hint(game)
        play(game, moves)
    send(undo, game, GUEST)
    play(game, "g4 a5")
    with refused("no_hints_left", unchanged=game):
        send(hints.ask, game, GUEST)


def test_one_position_costs_one_however_it_is_reached():
    game = play(cpu_game(), "e5 a1 c3 a3")
    take_hint(game)
    with refused("already_asked"):
        send(hints.ask, game, GUEST)
    send(undo, game, GUEST)
    send(undo, game, GUEST)
    play(game, "c3 a3 e5 a1")
    assert state(game)["hints"] == {"left": 2, "awaited": False, "cell": "i5", "reason": "estimate"}


def test_a_hint_that_comes_after_the_move_costs_nothing():
    game = cpu_game()
    seen = game.version
    send(hints.ask, game, GUEST)
    move(game.pk, GUEST, seen, "e5")  # Asking did not make the player's version stale.
    with refused("stale"):
        hints.deliver(game.pk, seen, I5)
    assert state(game)["hints"] == {"left": 3, "awaited": False, "cell": None, "reason": None}
    assert not state(game)["assisted"]


def test_hints_are_for_ones_own_turn_against_the_cpu(ann, bob):
    with refused("not_your_turn"):
        send(hints.ask, play(cpu_game(), "e5"), GUEST)
    with refused("not_available"):
        send(hints.ask, match(ann, bob), ann)
