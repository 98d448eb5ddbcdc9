"""Each filter is asked of the profile, its download and the API, which must agree."""

from datetime import UTC, datetime

import pytest

from accounts.models import User
from games.archive import index
from games.models import Seat
from games.models.actors import Actor
from games.records.reader import read
from games.services import start
from games.services.limits import HISTORY_DOWNLOADS
from games.services.play import abort, resign
from tests.playing import BLUE_LOSES, BLUE_WINS, cpu_game, match, play, send


@pytest.fixture
def games(ann, bob, cho):
    resigned = play(match(ann, cho, pace="3d", rated=False), "e5 d4 c3 a1")
    send(resign, resigned, cho)
    send(abort, match(ann, bob), bob)
    games = {
        "four": play(match(ann, bob, pace="3+5"), BLUE_WINS),
        "three": play(match(bob, ann), BLUE_LOSES),
        "resigned": resigned,
        "cpu": play(cpu_game(Actor(ann.pk)), BLUE_WINS),
        "local": play(start.start_local_game(Actor(ann.pk)), BLUE_WINS),
    }
    play(match(bob, cho), BLUE_WINS)
    for day, game in enumerate(games.values(), start=1):
        Seat.objects.filter(game=game).update(ended_at=datetime(2026, 3, day, 20, tzinfo=UTC))
    index.catch_up()
    return {game.pk: name for name, game in games.items()}


def on_the_page(client, query):
    return [seat.game_id for seat in client.get(f"/players/Ann/?{query}").context["page"]]


def downloaded(client, query):
    response = client.get(f"/players/Ann/games.txt?{query}")
    records = read(response.getvalue().decode()) if response.streaming else []
    return {record.tags["Game"] for record in records}


def test_the_page_the_download_and_the_api_give_the_same_games(client, games):
    for query, expected in {
        "": "resigned three four",
        "opponent=Bob": "three four",
        "opponent=%20＠ＢＯＢ": "three four",
        "opponent=Ann": "",
        "opponent=蜂子&outcome=WON": "resigned",
        "opponent=bob&side=ｒｅｄ": "three",
        "pace=3%2B5": "four",
        "pace=3+5": "four",
        "pace=３Ｄ": "resigned",
        "pace=none": "three",
        "rated=true": "three four",
        "rated=No": "resigned",
        "ending=resignation": "resigned",
        "ending=three&rated=false": "",
        "since=2026-03-02": "resigned three",
        "until=2026/3/2": "three four",
        "since=２０２６年３月２日&until=20260302": "three",
        "since=2026-03-02&until=2026-03-02&tz=Asia/Tokyo": "four",
        "since=2026-03-02&until=2026-03-02&tz=asia/tokyo": "four",
        "since=0001-01-01&until=9999-12-31&tz=Asia/Tokyo": "resigned three four",
        "opening=e3a1": "three four",
        "opening=1.+E7+a5": "three four",  # Mirrored.
        "opening=c3d4e5": "resigned",  # In another order.
        "opening=d4e5": "",
    }.items():
        found = on_the_page(client, query)
        assert (query, " ".join(games[pk] for pk in found)) == (query, expected)
        answer = client.get(f"/api/v1/players/Ann/games?{query}").json()
        assert [game["id"] for game in answer["games"]] == found
        assert downloaded(client, query) == set(found)


def test_only_their_owner_finds_cpu_and_two_player_games(client, games, ann):
    client.force_login(ann)
    for query, expected in {
        "ending=four": "local cpu four",
        "pace=none": "three",
        "rated=false": "resigned",
        "opponent=Ann": "",
    }.items():
        found = on_the_page(client, query)
        assert " ".join(games[pk] for pk in found) == expected
        assert downloaded(client, query) == set(found)


def test_a_bad_filter_is_named_and_downloads_nothing(client, ann, bob, cho):
    play(match(ann, bob), BLUE_WINS)
    User.objects.filter(pk=cho.pk).update(is_active=False)
    for query, status, cause in [
        ("opponent=Nobody", 404, "no such player"),
        ("opponent=蜂子", 404, "no such player"),
        ("pace=5", 400, "Choose one of"),
        ("ending=aborted", 400, "Choose one of"),
        ("since=2026-02-30", 400, "real date"),
        ("since=2026-12", 400, "real date"),
        ("until=2026-01-01&since=2026-01-02", 400, "before the first"),
        ("tz=../Mars", 400, "not known"),
        ("opening=e5e5", 400, "e5"),
        ("opening=a1a2a3a4a5b1c1d1e1i1i2i3i4", 400, "at most 12"),
    ]:
        answer = client.get(f"/api/v1/players/Ann/games?{query}", headers={"Accept-Language": "ja"})
        assert (query, answer.status_code) == (query, status)
        assert answer.json()["message"].startswith(query.split("=")[0])
        assert cause in answer.json()["message"]
        page = client.get(f"/players/Ann/games.txt?{query}", follow=True).text
        assert cause in page.partition('class="errorlist"')[2]
        assert "Download these" not in page


def test_the_page_shows_what_it_filters_by_and_links_to_the_same_download(client, ann, bob):
    play(match(ann, bob, pace="3+5"), BLUE_WINS)
    page = client.get("/players/Ann/?pace=3+5&since=2020/1/2&page=1").text
    assert 'value="3+5" selected' in page
    assert 'value="2020-01-02"' in page
    assert "1 game fits" in page
    assert "/players/Ann/games.txt?pace=3+5&amp;since=2020%2F1%2F2" in page


def test_the_reference_lists_the_filters_with_their_values(client, db):
    document = client.get("/api/v1/openapi.json").json()
    parameters = document["paths"]["/api/v1/players/{name}/games"]["get"]["parameters"]
    schemas = {each["name"]: each["schema"] for each in parameters}
    assert {"name", "limit", "cursor", "opponent", "opening", "since"} < set(schemas)
    assert schemas["outcome"]["enum"] == ["won", "lost", "drawn"]


def test_downloads_are_limited_and_end_with_a_deactivation(client, ann, bob, monkeypatch):
    monkeypatch.setattr(HISTORY_DOWNLOADS, "amount", 1)
    play(match(ann, bob), BLUE_WINS)
    client.force_login(bob)
    assert [client.get("/players/Ann/games.txt").status_code for _ in range(2)] == [200, 429]
    User.objects.filter(pk=ann.pk).update(is_active=False)
    assert client.get("/players/Ann/games.txt").status_code == 404
