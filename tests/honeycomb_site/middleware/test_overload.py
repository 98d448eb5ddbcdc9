import re

import pytest
from django.test import Client
from django.urls import get_resolver

from games.models import Game
from honeycomb_site.middleware import overload
from infra.realtime import load
from matchmaking.models import Seek
from tests.playing import match

pytestmark = [pytest.mark.django_db, pytest.mark.any_database, pytest.mark.usefixtures("redis")]


@pytest.fixture
def busy(monkeypatch):
    monkeypatch.setattr(load, "is_busy", lambda: True)
    return monkeypatch


def test_every_name_is_that_of_a_route():
    assert get_resolver().reverse_dict.keys() >= overload.NEEDED_PAGES | overload.NEW_WORK


@pytest.mark.parametrize("path", ["/", "/leaderboard/", "/watch/", "/games/mine.txt", "/analysis/"])
def test_a_page_that_can_wait_says_so_and_tries_again_by_itself(client, busy, path):
    response = client.get(path)
    assert (response.status_code, "The site is busy" in response.text) == (503, True)
    assert 5 <= int(response["Retry-After"]) == int(response["Refresh"]) <= 10


def test_a_refusal_reads_nothing(client, busy, ann, django_assert_num_queries):
    client.force_login(ann)
    with django_assert_num_queries(0):
        response = client.get("/", headers={"Accept-Language": "ja"})
    assert (response.status_code, '<html lang="ja">' in response.text) == (503, True)


def test_the_api_says_so_in_its_own_way(client, busy):
    response = client.get("/api/v1/players/Ann")
    assert (response.json()["code"], "Retry-After" in response) == ("unavailable", True)


def test_a_player_reaches_their_game_and_can_leave_the_queue_but_not_join_it(
    client, busy, ann, bob
):
    client.force_login(ann)
    assert client.post("/play/random/").status_code == 503
    assert not Seek.objects.exists()
    assert client.post("/play/random/cancel/").status_code == 302
    assert client.get(match(ann, bob).get_absolute_url()).status_code == 200
    assert "database" in client.get("/healthz").json()


def test_a_refused_form_loses_nothing_and_can_be_sent_again(busy):
    client, token = Client(enforce_csrf_checks=True), "a" * 32
    client.cookies["csrftoken"] = token
    form = {"level": "novice", "colour": "blue", "csrfmiddlewaretoken": token}
    response = client.post("/play/cpu/", form)
    assert (response.status_code, "Refresh" in response, Game.objects.count()) == (503, False, 0)
    busy.undo()
    again = dict(re.findall(r'name="(\w+)" value="(\w*)"', response.text))
    assert client.post("/play/cpu/", again).url == Game.objects.get().get_absolute_url()
