from unittest.mock import Mock

import pytest
from django.db import connection

from accounts import bots
from games import tasks
from games.archive import index
from games.archive.explorer import explore
from games.models import Game, IndexedGame, PositionTally
from games.models.actors import Actor
from games.models.choices import Mode
from games.rules import Position
from games.services import play as play_service
from games.services import start
from infra.scheduler import AGAIN
from tests.playing import BLUE_WINS, cpu_game, match, play, send


def listed():
    return [each.game for each in explore(Position()).games]


def test_only_finished_online_games_between_people_are_indexed(ann, bob):
    play(match(ann, bob), "e5 a1")
    send(play_service.abort, play(match(ann, bob), "e5"), bob)
    play(match(ann, bots.create(bob, "Robo"), mode=Mode.BOT, rated=False), BLUE_WINS)
    play(cpu_game(), BLUE_WINS)
    play(start.start_local_game(Actor(ann.pk)), BLUE_WINS)
    game = play(match(ann, bob), BLUE_WINS)
    assert listed() == []
    assert tasks.index_games() == tasks.UNWOKEN
    assert listed() == [game]


def test_a_backlog_goes_on_from_where_it_stopped_or_failed(monkeypatch, ann, bob):
    games = [play(match(ann, bob, rated=False), BLUE_WINS) for _ in range(3)]
    monkeypatch.setattr(index, "GAMES_A_BATCH", 1)
    monkeypatch.setattr(index, "CROWD", 1)
    monkeypatch.setattr(index, "monotonic", Mock(side_effect=range(100)))
    assert (tasks.index_games(), listed()) == (AGAIN, games[-1:])
    with monkeypatch.context() as broken:
        broken.setattr(index, "_tally_crowded", Mock(side_effect=OSError("The disk is full.")))
        with pytest.raises(OSError, match="full"):
            tasks.index_games()
    assert [tasks.index_games() for _ in range(3)] == [AGAIN, AGAIN, tasks.UNWOKEN]
    assert (explore(Position()).total, listed()) == (3, games[::-1])


def test_a_game_that_ends_goes_ahead_of_a_backlog_and_all_keep_their_order(monkeypatch, ann, bob):
    games = [play(match(ann, bob, rated=False), BLUE_WINS) for _ in range(5)]
    monkeypatch.setattr(index, "GAMES_A_BATCH", 2)
    index.catch_up(seconds=0)
    index.catch_up(seconds=0)
    games += [play(match(ann, bob, rated=False), BLUE_WINS) for _ in range(2)]
    index.catch_up(seconds=0)
    numbered = IndexedGame.objects.order_by("pk")
    assert [each.game for each in numbered.all()] == games[2:]
    index.catch_up()
    assert [each.game for each in numbered.all()] == games


def test_with_nothing_to_index_there_is_one_query_and_no_lock(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert tasks.index_games() == tasks.UNWOKEN


def test_the_waiting_games_are_found_without_reading_the_others(db):
    if connection.vendor == "postgresql":  # Which would not bother for an empty table.
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "game_unindexed" in Game.objects.unindexed().order_by("ended_at").explain()


def test_a_tally_from_scratch_equals_one_that_was_kept_up(monkeypatch, ann, bob):
    monkeypatch.setattr(index, "CROWD", 2)
    for moves in ("e5 a1", "e5 a5", "e5 d4", "c3 e5"):
        send(play_service.resign, play(match(ann, bob), moves), ann)
        index.catch_up()
    kept = {tally.position: tally.counts for tally in PositionTally.objects.all()}
    PositionTally.objects.all().delete()
    index.tally_all()
    assert {tally.position: tally.counts for tally in PositionTally.objects.all()} == kept
    assert len(kept) == 3
