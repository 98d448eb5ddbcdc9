import pytest
from django.test import Client

from accounts.limits import FRIEND_REQUESTS
from accounts.models import Friendship
from cpu.models import Question
from cpu.study.limits import HEAT_MAPS, IMPORTS
from games.levels import Level
from games.models import Game
from games.models.actors import Actor
from games.services.limits import PLAY_REQUESTS
from infra import limits
from matchmaking.arenas.views.pages import NEW_ARENAS
from matchmaking.challenges.rooms import ROOM_GUESSES
from matchmaking.models import Arena
from tests.honeycomb_site.test_repeated_forms import ARENA, form_on
from tests.offering import new_room
from tests.playing import cpu_game, play, refused

pytestmark = pytest.mark.django_db


@pytest.fixture
def counts(redis, monkeypatch):
    """In the real Redis, with two of everything allowed and two people to an address."""
    monkeypatch.setattr(limits, "PEOPLE_AT_AN_ADDRESS", 2)
    for limit in (PLAY_REQUESTS, HEAT_MAPS, IMPORTS, ROOM_GUESSES, FRIEND_REQUESTS, NEW_ARENAS):
        monkeypatch.setattr(limit, "amount", 2)


def guest(address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    client.post("/settings/sound/")
    return client


def starts(client, times):
    return [client.post("/play/local/").status_code for _ in range(times)]


def test_one_person_over_the_limit_costs_the_neighbours_nothing(counts):
    assert starts(guest(), 6) == [302, 302, 429, 429, 429, 429]
    assert starts(guest(), 2) == [302, 302]
    assert starts(guest(), 1) == [429]
    assert starts(guest("127.0.0.2"), 1) == [302]
    assert Game.objects.count() == 5


def test_a_doubled_form_counts_once_but_cannot_be_repeated_without_end(counts):
    client = guest()
    forms = [form_on(client, "/") for _ in range(3)]
    answers = [client.post("/play/local/", form).status_code for form in forms for _ in range(2)]
    assert answers == [302, 302, 302, 302, 429, 429]
    client = guest("127.0.0.2")
    form = form_on(client, "/")
    assert [client.post("/play/local/", form).status_code for _ in range(5)] == [302] * 4 + [429]


def test_a_double_tap_on_the_days_last_arena_leads_to_it(counts, client, ann):
    client.force_login(ann)
    for _ in range(2):
        form = form_on(client, "/", **ARENA)
        assert client.post("/arenas/", form).url == client.post("/arenas/", form).url
    client.post("/arenas/", form_on(client, "/", **ARENA))
    assert Arena.objects.count() == 2


def test_waiting_for_the_engine_is_free_and_new_questions_are_not(counts):
    client = guest()
    asked = ["e5", "e5", "e5", "d4", "c3"]
    answers = [client.post("/analysis/engine/", {"moves": moves}) for moves in asked]
    assert [answer.status_code for answer in answers] == [202, 202, 202, 202, 429]
    assert "too much" in answers[-1].json()["error"]
    assert Question.objects.count() == 2


def test_after_wrong_guesses_even_a_right_room_id_is_refused(counts, client, sockets, ann, bob):
    room = new_room(ann)
    client.force_login(bob)
    assert [client.get(f"/rooms/{room.code}/").status_code for _ in range(3)] == [200] * 3
    client.get("/rooms/000001/")
    client.post("/rooms/", {"code": "000002"})
    assert client.get(f"/rooms/{room.code}/").status_code == 429
    assert client.post(f"/rooms/{room.code}/join/").status_code == 429


def test_a_large_import_counts_as_many(counts):
    client, games = guest(), "e5 a1 {a long remark} *\n" * 3000
    answers = [client.post("/analysis/import/", {"text": text}) for text in (games, "e5")]
    assert [answer.status_code for answer in answers] == [200, 429]


def test_friend_requests_are_limited_and_blocking_never_is(counts, client, ann, bob):
    client.force_login(ann)
    for action in ["request", "cancel"] * 2 + ["request"]:
        client.post(f"/friends/{bob.pk}/{action}/")
    assert not Friendship.objects.exists()
    client.post(f"/friends/{bob.pk}/block/")
    assert ann.blocks.exists()


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_ipv6_subscriber_counts_as_one_address(counts, one, other, shared):
    for _ in range(2):
        starts(guest(one), 2)
    assert starts(guest(other), 1) == [429 if shared else 302]


def test_a_player_keeps_advanced_thinking_in_three_games_at_most(ann, bob):
    def think(user):
        return play(cpu_game(Actor(user.pk), Level.ADVANCED), "a1")

    games = [think(ann) for _ in range(3)]
    with refused("too_fast"):
        think(ann)
    assert think(bob).awaits_cpu
    play(games[0], "e5")
    assert think(ann).awaits_cpu


def test_a_limit_does_not_last_longer_for_the_clock_being_set_back(counts, redis):
    client = guest()
    assert starts(client, 3) == [302, 302, 429]
    for key in redis.keys(f"*{PLAY_REQUESTS.name}*"):
        redis.expire(key, redis.ttl(key) + 3600)
    assert starts(client, 1) == [302]


def test_redis_holds_no_cookie_of_a_guest(counts, redis):
    client = Client()
    client.get("/")
    assert starts(client, 2) == [302, 302]  # The first has no session yet.
    keys = " ".join(redis.keys())
    assert "person:" in keys
    assert not any(client.cookies[name].value in keys for name in ("sessionid", "csrftoken"))
