"""Each page's number of queries, which must not grow with what the page lists."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import friends
from accounts.models import User
from games.models.actors import Actor
from games.models.loaded_game import LoadedGame
from games.services import play as play_service
from tests.playing import BLUE_WINS, cpu_game, match, play

PAGES = {
    "/": 31,  # Six here and at /watch/ are for the replays, as no game is timed.
    "/watch/": 12,
    "/leaderboard/": 11,
    "/leaderboard/?friends": 12,
    "/players/Ann/": 21,
    "/players/Ann/?outcome=won&page=2": 21,
    "/players/friend0/": 21,
    "/friends/": 8,
    "/games/{game}/": 6,
}


@pytest.mark.parametrize("others", [1, 4])
def test_a_page_makes_a_fixed_number_of_queries(client, ann, sockets, redis, others):
    for number in range(others):
        friend = User.objects.create_user(f"friend{number}")
        friends.accept_invitation(ann, friend)
        game = play(match(ann, friend), BLUE_WINS)
        match(friend, ann)
        play(cpu_game(Actor(friend.pk)), BLUE_WINS)
        cpu_game(Actor(ann.pk))
    client.force_login(ann)
    counts = {}
    for path in PAGES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(game=game.pk)).status_code == 200
        counts[path] = len(queries)
    assert counts == PAGES


def test_a_move_makes_a_fixed_number_of_queries(ann, bob, django_assert_num_queries):
    game = play(match(ann, bob, pace="3+5"), "e5 a1")
    version = LoadedGame.read(game.pk).game.version
    locks = connection.features.has_select_for_no_key_update  # SQLite has one lock for all.
    with django_assert_num_queries(7 + locks):  # Two of them stand for BEGIN and COMMIT.
        play_service.move(game.pk, Actor(ann.pk), version, "c3")
