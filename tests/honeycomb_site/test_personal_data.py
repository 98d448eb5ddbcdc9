import json

import pytest
from django.core import serializers

from accounts import friends
from accounts.models import Report, User
from games.models import Game
from games.models.actors import Actor
from games.records.reader import read
from games.services import rematches
from games.services.group_names import game_group
from honeycomb_site import personal_data
from infra.realtime import groups
from infra.streams import as_json
from matchmaking.models import Challenge
from tests.admin_forms import edit_player
from tests.offering import new_room, offer
from tests.playing import BLUE_WINS, cpu_game, match, play, send, state


def test_the_download_has_the_players_data_and_nothing_private_of_others(client, ann, bob):
    friends.accept_invitation(ann, bob)
    play(match(ann, bob), BLUE_WINS)
    room = offer(bob, ann)
    client.force_login(ann)
    text = client.get("/settings/data.json").getvalue().decode()
    data = json.loads(text)
    assert (data["account"]["name"], data["account"]["rated_games"]) == ("Ann", 1)
    assert data["friendships"][0]["sender__name"] == "Bob"
    assert read(data["records"][0])[0].result == "blue"
    assert [(each["code"], each["by"]) for each in data["offers_received"]] == [(room.code, "Bob")]
    assert room.secret not in text
    assert bob.invite_token not in text


def test_the_eleventh_download_in_an_hour_is_refused(client, ann, bob):
    client.force_login(ann)
    assert [client.get("/settings/data.json").status_code for _ in range(11)] == [200] * 10 + [429]
    client.force_login(bob)
    assert client.get("/settings/data.json").status_code == 200


def test_a_row_is_downloaded_whole_but_for_its_key_and_players_ids(ann):
    new_room(ann, "key-of-its-form")
    [room] = personal_data.export(ann)["rooms"]
    terms = {"pace", "colour", "rated", "swap_rule"}
    assert set(room) == {
        "code",
        "expires_at",
        "state",
        "game",
        "room",
        "rematch_of",
        "away_since",
        *terms,
    }


def test_the_download_knows_of_every_table_that_names_a_player():
    links = User._meta.get_fields(include_hidden=True)
    models = {link.related_model.__name__ for link in links if link.one_to_many or link.one_to_one}
    exported = {
        "SocialAccount",
        "Friendship",
        "Block",
        "Report",
        "Sanction",
        "Attempt",
        "LadderWin",
        "Seat",
    }
    exported |= {"User", "BotToken"}  # Those users are the player's bots.
    exported |= {"Challenge"}
    exported |= {"Seek", "RevokedName", "Notice", "TutorialProgress"}
    exported |= {"Subscription", "Delivery"}  # A delivery is only a time to read the notices.
    exported |= {"SearchAlert", "PuzzleRating", "DailyResult"}
    exported |= {"Arena", "Entry"}
    exported |= {"Bookmark", "Plan", "Holiday"}
    exported |= {"SeatReview", "Mistake", "Comparison", "Weighing"}
    exported |= {"Standing", "Trend"}
    exported |= {"IndexedGame"}  # It only repeats the seats.
    unused = {"EmailAddress", "User_groups", "User_user_permissions", "LogEntry"}
    assert models == exported | unused


def test_deleting_leaves_opponents_their_games_without_the_name(client, ann, bob):
    cpu_game(Actor(ann.pk))
    finished = play(match(ann, bob), BLUE_WINS)
    unfinished = play(match(bob, ann, pace="3+5"), "e5 a1")
    new_room(ann)
    client.force_login(ann)
    client.post("/settings/delete/", {"name": "Bob"})
    assert User.objects.count() == 2
    client.post("/settings/delete/", {"name": "ａｎｎ", "games": f"{unfinished.pk}:lost"})

    assert set(Game.objects.all()) == {finished, unfinished}
    assert (state(unfinished)["result"], state(finished)["players"]["blue"]["name"]) == (
        "blue",
        None,
    )
    assert "Former player" in client.get(bob.get_absolute_url()).text
    assert "Ann" not in serializers.serialize("json", User.objects.all())
    assert "Ann" not in "".join(as_json(personal_data.export(bob)))


def test_the_operator_sees_a_reported_name_once_and_can_reach_the_player(client, ann, bob, cho):
    client.force_login(ann)
    for _ in range(2):
        client.post(f"/players/{bob.pk}/report/", {"reason": "name"})
    assert Report.objects.get().name == "Bob"
    User.objects.filter(pk=cho.pk).update(is_staff=True, is_superuser=True)
    client.force_login(cho)
    assert f"/admin/accounts/user/{bob.pk}/change/" in client.get("/admin/accounts/report/").text


@pytest.mark.parametrize("offering", [0, 1, None])
@pytest.mark.django_db(transaction=True)
def test_open_pages_lose_a_deleted_name_and_any_offer_of_a_rematch(ann, bob, offering, monkeypatch):
    finished, unfinished = play(match(ann, bob), BLUE_WINS), match(ann, bob)
    if offering is not None:
        send(rematches.offer, finished, [ann, bob][offering])
    pushed = {}
    monkeypatch.setattr(groups, "push", pushed.__setitem__)
    personal_data.delete(ann)
    for game in (finished, unfinished):
        players = pushed[game_group(game.pk)]["state"]["players"].values()
        assert [(p["name"], p["wants_rematch"]) for p in players] == [(None, False), ("Bob", False)]


@pytest.fixture
def operator(client, cho):
    User.objects.filter(pk=cho.pk).update(is_staff=True, is_superuser=True)
    client.force_login(cho)
    return client


def test_no_one_is_left_waiting_for_a_deactivated_player(
    operator, ann, bob, django_capture_on_commit_callbacks
):
    game = play(match(ann, bob), "e5 a1")
    new_room(ann)
    with django_capture_on_commit_callbacks(execute=True):
        edit_player(operator, ann, is_active=False)
    assert (state(game)["result"], state(game)["reason"]) == ("red", "abandonment")
    assert not Challenge.objects.open().exists()


def test_an_operator_can_make_another_and_has_no_password_to_change(operator, ann):
    edit_player(operator, ann, is_staff=True)
    operator.force_login(ann)
    assert operator.get("/admin/accounts/report/").status_code == 200
    assert operator.get("/admin/password_change/").status_code == 404
