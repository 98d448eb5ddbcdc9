from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts import friends
from games.models import Game, sql
from games.models.actors import Actor
from games.records.reader import read
from games.records.writer import write_game
from games.services import absence, rematches, timeouts
from games.services.play import resign, swap
from infra.realtime import groups
from matchmaking.models import Seek
from matchmaking.notices import notices_for
from matchmaking.notices import state as site_state
from matchmaking.presence import user_group
from matchmaking.queue import services as queue
from tests.offering import join, new_room
from tests.playing import BLUE_LOSES, BLUE_WINS, cpu_game, match, play, refused, send, state


def entry(user):
    [game] = notices_for(user.pk)["games"]
    return game


def is_due_in(text, **time):
    deadline = datetime.fromisoformat(text)
    return deadline.tzinfo == UTC and deadline == timezone.now() + timedelta(**time)


@pytest.fixture
def clock(time_machine):
    """On a whole second, since deadlines are sent without their microseconds."""
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    return time_machine


@pytest.mark.parametrize(
    ("pace", "days", "reason"),
    [("1d", 1, "time"), ("3d", 3, "time"), ("7d", 7, "time"), ("", 14, "abandonment")],
)
def test_each_move_has_its_days_and_no_more(clock, ann, bob, pace, days, reason):
    game = match(ann, bob, pace=pace)
    for cell in ("e5", "a1"):
        assert is_due_in(state(game)["deadline"], days=days)
        clock.shift(timedelta(days=days))
        timeouts.end_overdue_games()
        play(game, cell)
    clock.shift(timedelta(days=days, seconds=2))
    timeouts.end_overdue_games()
    over = state(game)
    assert (over["result"], over["reason"], over["deadline"]) == ("red", reason, None)


def test_a_slow_game_is_not_timed(clock, sockets, ann, bob, cho):
    game = play(match(ann, bob, pace="1d"), "e5 a1")
    assert (state(game)["clock"], state(game)["pace"], entry(ann)["timed"]) == (None, "1d", False)
    absence.mark_absent_players()
    clock.shift(3600)
    assert state(game)["players"]["blue"]["claimable_in"] is None
    with refused("not_available"):
        send(absence.claim_win, game, bob)
    assert not state(play(cpu_game(Actor(ann.pk)), "a3"))["paused"]
    queue.join(ann)
    match(ann, cho, pace="3+5")
    match(ann, bob, pace="3d")
    assert Game.objects.live().count() == 3


def test_a_slow_room_starts_without_its_host(sockets, ann, bob):
    friends.accept_invitation(ann, bob)
    queue.join(ann)
    join(new_room(ann, pace="7d"), bob)
    assert Game.objects.get().pace == "7d"
    assert [notice["kind"] for notice in notices_for(ann.pk)["notices"]] == ["game_started"]
    assert Seek.objects.exists()  # A slow game can wait, and so ends no search.


def test_the_record_and_the_rematch_keep_the_pace(ann, bob):
    game = play(match(ann, bob, pace="3d"), BLUE_WINS)
    assert read(write_game(game))[0].tags["TimeControl"] == "3d"
    for player in (ann, bob):
        send(rematches.offer, game, player)
    assert Game.objects.live().get().pace == "3d"


def test_the_entry_follows_moves_and_the_swap(clock, ann, bob):
    game = match(ann, bob, pace="3d", swap_rule=True)
    assert (entry(ann)["your_turn"], entry(bob)["your_turn"]) == (True, False)
    play(game, "e5")
    assert (entry(ann)["your_turn"], entry(bob)["your_turn"]) == (False, True)
    clock.shift(3600)
    send(swap, game, bob)
    assert (entry(ann)["your_turn"], entry(bob)["your_turn"]) == (True, False)
    assert is_due_in(entry(bob)["deadline"], days=3)


def test_of_too_many_games_the_timed_one_and_the_most_pressing_are_listed(monkeypatch, ann, bob):
    monkeypatch.setattr(site_state, "MOST_GAMES", 3)
    monkeypatch.setattr(site_state, "_seats", sql.compiled(site_state._seats.__wrapped__))
    _theirs = match(bob, ann, pace="1d")
    _late, soon, sooner = (match(ann, bob, pace=pace) for pace in ["7d", "3d", "1d"])
    timed = match(bob, ann, pace="3+5")
    assert [game["id"] for game in notices_for(ann.pk)["games"]] == [soon.pk, sooner.pk, timed.pk]


@pytest.mark.parametrize(("pace", "is_news"), [("", True), ("1d", True), ("3+5", False)])
def test_a_move_is_news_to_both_unless_the_game_is_timed(monkeypatch, ann, bob, pace, is_news):
    game, pushed = match(ann, bob, pace=pace), set()
    monkeypatch.setattr(groups, "push", lambda group, message: pushed.add(group))
    play(game, "e5")
    assert [user_group(user.pk) in pushed for user in (ann, bob)] == [is_news] * 2


def test_the_end_is_told_to_whoever_did_not_bring_it_about(clock, ann, bob):
    won, lost = (play(match(ann, bob, pace="1d"), moves) for moves in (BLUE_WINS, BLUE_LOSES))
    resigned, late = (play(match(ann, bob, pace="1d"), "e5 a1") for _ in range(2))
    send(resign, resigned, bob)
    play(match(ann, bob, pace="3+5"), BLUE_WINS)
    clock.shift(timedelta(days=2))
    timeouts.end_overdue_games()
    for user, games in [(ann, [resigned, late]), (bob, [won, lost, late])]:
        told = {(notice["kind"], notice["game"]) for notice in notices_for(user.pk)["notices"]}
        assert told == {("game_ended", game.pk) for game in games}


def test_a_list_of_games_has_the_deadline(client, ann, bob):
    deadline = match(ann, bob).deadline.isoformat()
    assert f'data-deadline datetime="{deadline}"' in client.get(ann.get_absolute_url()).text


def test_the_next_game_is_the_awaited_one_with_the_nearest_deadline(client, ann, bob):
    later, sooner = match(ann, bob, pace="7d"), match(ann, bob, pace="3d")
    match(bob, ann, pace="1d")
    cpu_game(Actor(ann.pk))
    client.force_login(ann)
    for game in (sooner, later):
        assert client.get("/play/next/").url == game.get_absolute_url()
        play(game, "e5")
    assert client.get("/play/next/").url == "/"
