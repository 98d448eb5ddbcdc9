from io import StringIO

import pytest
from django.core.management import call_command

from accounts.advantage import DEFAULT, RatedGame
from accounts.glicko import Rating, rate
from games.models import Game
from games.models.choices import Mode
from games.services import advantage
from honeycomb_site.launcher.errors import OperatorError
from honeycomb_site.management.commands import refit as command
from tests.playing import BLUE_LOSES, BLUE_WINS, match, play


def refit(*arguments):
    call_command("refit", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.fixture
def red_always_wins(monkeypatch, ann, bob):
    monkeypatch.setattr(command, "FEWEST_GAMES", 2)
    play(match(ann, bob), BLUE_LOSES)
    play(match(bob, ann), BLUE_LOSES)


def test_a_refit_holds_for_the_games_that_start_after_it(red_always_wins, ann, bob):
    earlier = match(ann, bob)
    assert "Blue scored 0.0% in 2 games." in refit()
    later = match(ann, bob)
    assert later.blue_advantage < earlier.blue_advantage
    for user in ann, bob:
        user.refresh_from_db()
    expected = rate(ann.glicko, [(bob.glicko, 1)], earlier.blue_advantage)
    assert play(earlier, BLUE_WINS).seats.get(side="blue").rating_after == expected.value


def test_a_refit_can_be_tried_and_taken_back(red_always_wins):
    assert "Nothing was changed." in refit("--dry-run")
    assert advantage.current() == DEFAULT
    refit()
    refit("--default", "--dry-run")
    assert advantage.current() != DEFAULT
    refit("--default")
    assert advantage.current() == DEFAULT


def test_too_few_games_are_no_ground_for_a_refit(ann, bob):
    play(match(ann, bob), BLUE_WINS)
    with pytest.raises(OperatorError, match=r"needs 200 .* has 1\."):
        refit()
    assert advantage.current() == DEFAULT


def test_only_finished_rated_games_between_people_without_the_swap_rule_are_fitted(ann, bob):
    play(match(ann, bob), BLUE_LOSES)
    play(match(ann, bob, swap_rule=True), BLUE_WINS)
    play(match(ann, bob, rated=False), BLUE_WINS)
    Game.objects.filter(pk=play(match(ann, bob), BLUE_WINS).pk).update(mode=Mode.BOT)
    play(match(ann, bob), "e5 a1")
    assert advantage.games_to_fit() == [RatedGame(Rating(), Rating(), 0)]
