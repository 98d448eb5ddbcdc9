"""The explorer's panel and its answer in the API."""

import re

import pytest

from accounts import bots
from accounts.models import Block, User
from cpu.models import Question
from cpu.study import services
from cpu.study.limits import EXPLORATIONS
from cpu.verdicts import HeatMap, Verdict, Worth
from games.archive import index
from games.models.actors import Actor
from games.rules import Position
from games.rules.symmetry import shape
from games.services.play import resign
from tests.playing import BLUE_LOSES, BLUE_WINS, cpu_game, match, play, send


@pytest.fixture
def finish(ann, bob):
    def finish(moves):
        game = play(match(ann, bob, rated=False), moves)
        if not game.ended_at:
            send(resign, game, bob)
        index.catch_up()
        return game

    return finish


@pytest.fixture
def verdicts(client):
    def verdicts(moves):
        answer = client.get("/api/v1/explorer", {"moves": moves}).json()
        return {move["cell"]: move["verdict"] for move in answer["moves"]}

    return verdicts


def panel(client, **query):
    return client.get("/analysis/explorer/", query).text


def test_the_api_gives_the_moves_and_the_games_in_the_askers_orientation(client, finish, bob):
    game = finish("e5 f5 i5")
    User.objects.filter(pk=bob.pk).update(is_active=False)
    answer = client.get("/api/v1/explorer?moves=Ｅ５,D4&player=ＡＮＮ&side=blue").json()
    assert answer["games"][0].pop("ended_at")
    assert answer == {
        "moves": [{"cell": "a1", "games": 1, "blue": 1, "draws": 0, "red": 0, "verdict": "open"}],
        "games": [
            {
                "id": game.pk,
                "blue": {"name": "Ann", "rating": 1500},
                "red": {"name": None, "rating": 1500},
                "result": "blue",
                "moves": ["e5", "d4", "a1"],
                "best": True,
                "latest": True,
            }
        ],
        "total": 1,
        "too_deep": False,
    }
    assert "Bob" not in panel(client)
    assert client.get("/api/v1/explorer?player=Bob").status_code == 404


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("moves=e5e5", 400, "already taken"),
        ("side=green", 400, "side: "),
        ("player=x", 404, "no such"),
    ],
)
def test_the_api_names_what_is_wrong_in_english(client, db, query, status, cause):
    response = client.get(f"/api/v1/explorer?{query}", headers={"Accept-Language": "ja"})
    message = response.json()["message"]
    assert (response.status_code, cause in message) == (status, True)


def test_a_name_and_a_side_are_read_as_a_historys_filter_reads_them(client, finish):
    finish(BLUE_WINS)
    answers = [
        client.get("/api/v1/explorer", {"player": "@ann", "side": side}).json()
        for side in ("Blue", "ＲＥＤ", "")
    ]
    assert [answer["total"] for answer in answers] == [1, 0, 1]
    assert "1 online game reached" in panel(client, player="＠ann", side="Ｂlue")
    assert '"blue" selected' in client.get("/analysis/?player=Ann&side=BLUE").text


def test_the_panel_lists_no_game_of_a_blocked_player(client, finish, bob, cho):
    finish(BLUE_WINS)
    client.force_login(cho)
    assert "Bob" in panel(client)
    Block.objects.create(blocker=cho, blocked=bob)
    assert "Bob" not in panel(client)


def test_the_table_the_book_and_the_rules_prove_moves_with_no_search(finish, verdicts):
    for moves in ("e5 e6 f4 a1", "a1 a2", "a1 d4", "c4 e4 f8 e6", BLUE_WINS, BLUE_LOSES):
        finish(moves)
    assert verdicts("").items() >= {("e5", "win"), ("a1", "open")}
    assert verdicts("a1") == {"a2": "loss", "d4": "open"}
    assert list(verdicts("e5e6").values()) == ["win"]
    assert list(verdicts("e5e6f4").values()) == ["loss"]
    assert (verdicts("c4e4"), verdicts("c4e4f8")) == ({"f8": "win"}, {"e6": "loss"})
    assert verdicts("e3a1e4a3") == {"e5": "loss", "e6": "open"}
    assert verdicts("e3a1e4a3e6") == {"a5": "loss"}
    assert verdicts("e3a1e4a3e6a5") == {"e5": "win"}
    assert not Question.objects.exists()


def test_what_the_engine_has_proved_of_a_copy_of_the_position_is_shown(finish, verdicts):
    finish("a1 e5 b3 c3 h2")
    copy = Position.after(["i5", "e5", "h4", "g5"])
    question = Question.objects.create(board=shape(copy), moves="i5 e5 h4 g5", is_heat_map=True)
    worths = {"b5": Worth(Verdict.LOSS, 0, 3, 1)}
    services.store_answer(question.pk, HeatMap(Verdict.OPEN, [], 0.5, None, worths, 1, True))
    assert verdicts("a1e5b3c3") == {"h2": "loss"}


def test_no_one_has_a_verdict_on_a_rated_game_in_play(finish, verdicts, cho, ann):
    finish(BLUE_WINS)
    game = play(match(cho, ann, pace="3+5"), "e3 a1 e4 a3 e6 a5")
    assert verdicts("e3a1e4a3e6a5") == {"e5": None}
    play(game, "e5")
    assert verdicts("e3a1e4a3e6a5") == {"e5": "win"}


def test_a_player_has_no_verdict_that_would_assist_their_game(client, finish, ann):
    finish("e5 e6 f4")
    client.force_login(ann)
    assert 'data-known="win"' in panel(client, moves="e5e6")
    game = play(cpu_game(Actor(ann.pk)), "e5 e6")
    assert 'data-known=""' in panel(client, moves="e5e6")
    game.refresh_from_db()
    assert not game.assisted


def test_a_listed_game_opens_at_the_position_with_the_filter_kept(client, finish):
    finish("e5 f5 i5")
    links = re.findall('href="(/.*?)"', panel(client, moves="e5d4", player="ann", side="blue"))
    assert [link.replace("&amp;", "&") for link in links] == [
        "/analysis/?moves=e5d4a1&at=2&blue=Ann&red=Bob&result=1-0&ending=resignation"
        "&player=Ann&side=blue",
        "/players/Ann/?opening=e5d4&side=blue#history",
    ]


def test_the_panel_says_why_it_is_empty(client, ann, monkeypatch):
    bots.create(ann, "Robo")
    assert "No online game" in panel(client)
    assert "no such player" in panel(client, player="Nobody")
    assert "only games between people" in panel(client, player="Robo")
    assert "Name a player" in panel(client, side="red")
    assert "already taken" in panel(client, moves="e5e5")
    assert "up to 12 stones" in panel(client, moves="a1a2a4a5c1c2c4c5e1e2e4e5g1")
    monkeypatch.setattr(EXPLORATIONS, "amount", 0)
    assert "too much at once" in panel(client)
