import pytest

from games.models import Game
from games.models.actors import CPU, Actor
from games.rules import Side
from games.services import guests, start
from games.services.play import move, resign, swap, undo
from tests.playing import (
    BLUE_LOSES,
    BLUE_WINS,
    GUEST,
    cpu_game,
    match,
    new_guest,
    play,
    refused,
    send,
    state,
)

pytestmark = pytest.mark.django_db


def test_a_four_ends_the_game_and_rates_it(ann, bob):
    game = play(match(ann, bob), BLUE_WINS)
    seen = state(game)
    assert (seen["result"], seen["reason"], seen["turn"]) == ("blue", "four", None)
    assert seen["lines"] == [["e3", "e4", "e5", "e6"]]
    assert [seat["rating_change"] for seat in seen["players"].values()] == [154, -154]
    ann.refresh_from_db()
    assert (round(ann.rating), round(ann.deviation), ann.rated_games) == (1654, 290, 1)


def test_a_casual_game_changes_no_rating(ann, bob):
    game = play(match(ann, bob, rated=False), BLUE_WINS)
    ann.refresh_from_db()
    assert (ann.rated_games, game.unrated_because) == (0, "casual")


def test_the_eleventh_game_of_a_pair_in_a_day_is_unrated(clock, ann, bob, cho):
    assert [match(ann, bob).rated for _ in range(10)] == [True] * 10
    assert match(bob, ann).unrated_because == "daily_limit"
    assert match(cho, ann).rated
    clock.shift(24 * 3600)
    assert match(ann, bob).rated


def test_a_bad_move_is_named_and_changes_nothing(ann, bob, cho):
    game = play(match(ann, bob), "e5")
    for code, who, cell in [
        ("occupied", bob, "e5"),
        ("unknown_cell", bob, "a6"),
        ("not_your_turn", ann, "a1"),
        ("not_seated", cho, "a1"),
        ("not_seated", GUEST, "a1"),
        ("not_seated", Actor(), "a1"),
    ]:
        with refused(code, unchanged=game):
            send(move, game, who, cell)
    for version in (game.version - 1, game.version + 1):
        with refused("stale", unchanged=game):
            move(game.pk, Actor(bob.pk), version, "a1")


def test_a_visitor_does_not_inherit_the_seat_of_a_deleted_player(ann, bob):
    game = match(ann, bob)
    ann.delete()
    with refused("not_seated"):
        send(move, game, Actor(), "e5")


def test_resigning_works_out_of_turn_and_only_once(ann, bob):
    game = play(match(ann, bob), "e5 a1")
    send(resign, game, bob)
    assert (state(game)["result"], state(game)["reason"]) == ("blue", "resignation")
    with refused("game_over", unchanged=game):
        send(resign, game, ann)


def test_online_games_have_no_undo(ann, bob):
    game = play(match(ann, bob), "e5")
    with refused("not_available", unchanged=game):
        send(undo, game, ann)


def test_two_players_undo_one_move_at_a_time_even_after_the_end():
    game = play(start.start_local_game(GUEST), BLUE_WINS)
    for left in reversed(range(7)):
        send(undo, game, GUEST)
        assert state(game)["moves"] == BLUE_WINS.split()[:left]
        assert state(game)["result"] is None
    with refused("nothing_to_undo"):
        send(undo, game, GUEST)


@pytest.mark.parametrize(
    ("side", "moves", "left"),
    [
        (Side.BLUE, "e5 a1 e6 a2", "e5 a1"),
        (Side.BLUE, "e5 a1 e6", "e5 a1"),
        (Side.RED, "e5 a1 e6", "e5"),
        (Side.BLUE, BLUE_LOSES, "e3 a1 e4 a3"),
        (Side.RED, BLUE_WINS, "e3 a1 e4 a3 e6"),
    ],
)
def test_undo_goes_back_to_the_players_previous_turn(side, moves, left):
    game = play(cpu_game(side=side), moves)
    send(undo, game, GUEST)
    seen = state(game)
    assert (seen["moves"], seen["turn"], seen["result"]) == (left.split(), side, None)
    assert seen["assisted"]


def test_the_cpus_reply_to_an_undone_move_is_dropped_even_if_the_move_is_played_again():
    game = play(cpu_game(), "e5")
    asked_at = game.version
    send(undo, game, GUEST)
    play(game, "e5")
    with refused("stale", unchanged=game):
        move(game.pk, CPU, asked_at, "a1")


def test_undo_takes_back_a_resignation_but_not_a_win_or_the_cpus_opening():
    resigned = play(cpu_game(), "e5 a1")
    send(resign, resigned, GUEST)
    send(undo, resigned, GUEST)
    assert (state(resigned)["moves"], state(resigned)["turn"]) == (["e5", "a1"], "blue")
    with refused("not_available"):
        send(undo, play(cpu_game(), BLUE_WINS), GUEST)
    with refused("nothing_to_undo"):
        send(undo, play(cpu_game(side=Side.RED), "e5"), GUEST)


def test_a_swap_hands_over_blue_once_and_only_after_the_first_stone(ann, bob):
    game = match(ann, bob, swap_rule=True)
    with refused("not_available"):
        send(swap, game, ann)
    play(game, "e5")
    send(swap, game, bob)
    seen = state(game)
    assert (seen["players"]["blue"]["name"], seen["turn"], seen["swapped"]) == ("Bob", "red", True)
    with refused("not_available"):
        send(swap, game, ann)
    send(move, game, ann, "d4")


def test_there_is_no_swap_under_the_standard_rules(ann, bob):
    with refused("not_available"):
        send(swap, play(match(ann, bob), "e5"), bob)


def test_unclaimed_games_are_deleted_after_thirty_idle_days(clock, ann):
    cpu_game()
    claimed, resumed = cpu_game(other := new_guest("other")), cpu_game()
    guests.adopt(other.user_id, ann.pk)
    clock.shift(30 * 24 * 3600)
    play(resumed, "e5")
    guests.delete_unclaimed()
    assert Game.objects.count() == 3
    clock.shift(1)
    guests.delete_unclaimed()
    assert set(Game.objects.all()) == {claimed, resumed}
