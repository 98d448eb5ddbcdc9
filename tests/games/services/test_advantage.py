import pytest

from accounts.advantage import DEFAULT, LONGEST_LEAD
from accounts.glicko import Rating, rate
from games.models.choices import Mode
from games.services.play import abort
from matchmaking.queue.colours import blue_and_red
from tests.playing import BLUE_WINS, match, play, send


@pytest.mark.parametrize(("swap_rule", "points"), [(False, DEFAULT), (True, 0)])
def test_blue_is_expected_to_score_more_unless_the_swap_rule_holds(ann, bob, swap_rule, points):
    game = play(match(ann, bob, swap_rule=swap_rule), BLUE_WINS)
    assert dict(game.seats.values_list("side", "rating_after")) == {
        "blue": rate(Rating(), [(Rating(), 1)], points).value,
        "red": rate(Rating(), [(Rating(), 0)], -points).value,
    }


def take_blue(player, *opponents):
    """As often as is rated. The games go on side by side."""
    games = [match(player, opponents[n % 2], pace="7d") for n in range(LONGEST_LEAD)]
    assert all(game.rated for game in games)


def test_a_long_run_of_blue_is_unrated_until_its_player_has_had_a_rated_game_as_red(ann, bob, cho):
    play(match(bob, ann), BLUE_WINS)  # It cannot be saved up.
    take_blue(ann, bob, cho)
    send(abort, match(bob, ann), ann)
    play(match(bob, ann, rated=False), BLUE_WINS)
    assert match(ann, bob).unrated_because == "colours"
    match(cho, ann)
    assert [match(ann, bob).rated for _ in range(2)] == [True, False]


def test_the_swap_rule_and_colours_that_the_site_deals_stay_rated(ann, bob, cho):
    take_blue(ann, bob, cho)
    assert match(ann, bob, swap_rule=True).rated
    assert match(ann, bob, mode=Mode.ARENA).rated


def test_two_who_have_both_had_blue_too_often_can_meet(ann, bob, cho):
    dan = type(ann).objects.create_user("Dan")
    for player in (ann, bob):
        take_blue(player, cho, dan)
    assert match(ann, bob).rated


def test_games_as_red_that_are_casual_or_long_ago_earn_no_blue_in_a_random_match(ann, bob, cho):
    for _ in range(2):
        play(match(cho, ann), BLUE_WINS)
    play(match(ann, cho), BLUE_WINS)
    play(match(cho, ann, rated=False), BLUE_WINS)
    assert blue_and_red(ann.pk, bob.pk) == (bob.pk, ann.pk)
