import pytest

from accounts import friends
from accounts.models import User
from games.models import Game
from games.models.actors import Actor
from games.models.choices import Unrated
from games.services import start
from games.services.play import resign
from games.standings.replays import replays
from honeycomb_site import personal_data
from tests.parts import parts_of
from tests.playing import BLUE_LOSES, BLUE_WINS, cpu_game, match, play, send


def replayed(viewer=None):
    return [replay.game for replay in replays(viewer and viewer.pk, most=9)]


def test_only_online_games_that_were_played_out_are_replayed(ann, bob):
    game = play(match(ann, bob), BLUE_WINS)
    play(match(ann, bob), BLUE_LOSES)  # Too short.
    send(resign, play(match(ann, bob), "e3 a1 e4 a3 i1 a5 i3 c1"), ann)
    play(cpu_game(Actor(ann.pk)), BLUE_WINS)
    play(start.start_local_game(Actor(ann.pk)), BLUE_WINS)
    [replay] = replays(None, most=9)
    assert (replay.game, replay.moves) == (game, BLUE_WINS.split())
    assert replay.players["blue"] == {"name": "Ann", "rating": 1500, "provisional": True}


def test_the_strongest_come_first_and_a_pair_waits_for_its_second(ann, bob, cho):
    User.objects.exclude(pk=cho.pk).update(rating=1900)
    pairs = [(ann, bob), (bob, ann), (ann, cho)]
    older, newer, weaker = (play(match(*pair, rated=False), BLUE_WINS) for pair in pairs)
    assert replayed() == [newer, weaker, older]


def test_a_block_hides_games_from_those_whom_it_keeps_apart(ann, bob, cho):
    game = play(match(ann, bob), BLUE_WINS)
    friends.block(cho, bob)
    assert (replayed(cho), replayed(ann), replayed()) == ([], [game], [game])
    friends.block(ann, bob)
    assert replayed() == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda user: User.objects.filter(pk=user.pk).update(is_active=False),
        lambda user: User.objects.filter(pk=user.pk).update(is_barred=True),
        lambda user: user.seats.update(used_engine=True),
        lambda user: Game.objects.update(unrated_because=Unrated.VOIDED),
        personal_data.delete,
    ],
)
def test_a_game_of_one_who_has_gone_or_had_help_is_not_replayed(ann, bob, spoil):
    play(match(ann, bob), BLUE_WINS)
    spoil(bob)
    assert replayed() == []


@pytest.mark.parametrize("path", ["/", "/watch/"])
def test_replays_stand_in_for_timed_games_and_can_be_fetched_alone(client, ann, bob, redis, path):
    assert "Replays" not in client.get(path).text
    address = play(match(ann, bob), BLUE_WINS).get_absolute_url()
    assert address in client.get(path).text
    match(ann, bob, pace="3d")
    assert address in client.get(path).text
    match(ann, bob, pace="3+5")
    assert address not in client.get(path).text
    assert address in parts_of(client, path)["replays"].fetch(client, path).text
