"""What the data migrations work out is what the services would have stored."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from games.levels import Level
from games.models import CpuWins, Seat
from games.players import Player
from games.rules import Position, Side
from games.services.play import undo
from games.services.start import start_cpu_game
from tests.playing import BLUE_LOSES, BLUE_WINS, cpu_game, match, play, send


def test_wins_and_what_seats_repeat_of_their_games_are_filled_in(ann, bob):
    play(cpu_game(Player(ann.pk), Level.ADVANCED), BLUE_WINS)
    play(cpu_game(Player(bob.pk), Level.NOVICE, Side.RED), BLUE_LOSES)
    assisted = play(cpu_game(Player(bob.pk)), BLUE_LOSES)
    send(undo, assisted, bob)
    play(assisted, "e6 a5 e5")
    play(cpu_game(), BLUE_WINS)
    play(match(ann, bob), "e5")
    start_cpu_game(Player(ann.pk), Level.BEGINNER, Side.BLUE, Position())

    def stored():
        return set(CpuWins.objects.values_list()), set(Seat.objects.values_list())

    wins, seats = stored()
    CpuWins.objects.all().delete()
    Seat.objects.update(ended_at=None, mode="", level="", is_practice=False, result="")
    for name in ("0004_fill_rankings_and_history", "0006_fill_seats"):
        for operation in import_module(f"games.migrations.{name}").Migration.operations:
            operation.code(apps, SimpleNamespace(connection=connection))
    assert stored() == (wins, seats)
    assert len(wins) == 2
    assert Seat.objects.filter(is_practice=True).count() == 2
