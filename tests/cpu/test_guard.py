"""Every way to the engine, tried by someone who has no seat in the rated game."""

import pytest

from cpu import worker
from cpu.models import Question, Review
from cpu.puzzles import collection
from games.models import Game
from games.rules import Position, Side
from games.services import cpu_failures, hints, start
from games.services.play import resign, undo
from games.services.refusals import GameRefusal
from tests.playing import GUEST, cpu_game, match, play, refused, send, state

pytestmark = pytest.mark.django_db
MOVES = "e5 a1 c3 a3 g3 b5"
TURNED = "g5 i3 c5 h2 e5 i5"  # And in another order.
FINISHED = f"{MOVES} i1 f7 i2 d1 i3"
REFUSAL = str(GameRefusal.GUARDED.label)


def analysis(client, moves):
    return client.post("/analysis/engine/", {"moves": moves})


def reviewed(client, game):
    client.post(address := f"/games/{game.pk}/review/")
    worker.review(Review.objects.get(game=game).pk)
    return client.get(address, follow=True)


def test_the_analysis_board_withholds_even_a_stored_answer_until_the_game_ends(client, ann, bob):
    analysis(client, MOVES)
    worker.question(Question.objects.get().pk)
    rated = play(match(ann, bob), MOVES)
    for moves in MOVES, TURNED, f"{TURNED} a2":
        answer = analysis(client, moves)
        assert (answer.status_code, answer.json()) == (403, {"error": REFUSAL})
    send(resign, rated, ann)
    assert analysis(client, TURNED).json()["worths"]


def test_no_practice_game_begins_there(ann, bob):
    play(match(ann, bob), MOVES)
    with refused("guarded"):
        start.start_cpu_game(GUEST, 1, Side.RED, Position.after(TURNED.split()))


def test_a_hint_is_refused_and_costs_nothing(ann, bob):
    game = play(cpu_game(), TURNED)
    play(match(ann, bob), MOVES)
    with refused("guarded", unchanged=game):
        send(hints.ask, game, GUEST)


@pytest.fixture
def withheld(ann, bob):
    """A CPU game into which the rated one has been copied, and the rated one."""
    rated, copy = play(match(ann, bob), MOVES), play(cpu_game(GUEST, 6, Side.RED), TURNED)
    worker.move(copy.pk, copy.play_version)
    return copy, rated


def test_the_cpu_withholds_its_move_until_it_is_asked_after_the_game(withheld, ann):
    copy, rated = withheld
    assert (state(copy)["moves"], state(copy)["guarded"]) == (TURNED.split(), True)
    send(resign, rated, ann)
    send(cpu_failures.retry, copy, GUEST)
    worker.move(copy.pk, Game.objects.get(pk=copy.pk).play_version)
    assert (len(state(copy)["moves"]), state(copy)["guarded"]) == (7, False)
    assert not state(copy)["assisted"]


def test_a_parked_game_stalls_no_one_who_will_take_a_simple_move(withheld, monkeypatch):
    copy, _rated = withheld
    rungs, think = [], worker._think
    monkeypatch.setattr(worker, "_think", lambda *given: rungs.append(given[1]) or think(*given))
    send(cpu_failures.retry, copy, GUEST)
    worker.move(copy.pk, Game.objects.get(pk=copy.pk).play_version)
    assert (len(state(copy)["moves"]), state(copy)["assisted"], rungs) == (7, True, [3])


def test_beginner_whose_move_is_no_advice_plays_on(ann, bob):
    play(match(ann, bob, pace="7d"), MOVES)
    copy = play(cpu_game(GUEST, 3, Side.RED), TURNED)
    worker.move(copy.pk, copy.play_version)
    assert (len(state(copy)["moves"]), state(copy)["assisted"]) == (7, False)


def test_a_player_whose_reply_is_withheld_can_undo(withheld):
    copy, _rated = withheld
    send(undo, copy, GUEST)
    assert (state(copy)["turn"], state(copy)["guarded"]) == ("red", False)


def test_a_copy_that_is_played_to_an_end_gets_no_review_but_an_older_game_does(client, ann, bob):
    older = play(start.start_local_game(GUEST), FINISHED)
    play(match(ann, bob), MOVES)
    copy = play(start.start_local_game(GUEST), FINISHED)
    assert "cards" in reviewed(client, older).context
    Review.objects.update(game=copy)
    assert REFUSAL in client.get(f"/games/{copy.pk}/review/", follow=True).text
    awaited = client.get(f"/games/{copy.pk}/review/", headers={"X-Part": "progress"})
    assert (awaited.status_code, awaited.get("Location")) == (205, None)


def test_a_game_that_is_parked_in_a_puzzle_does_not_lock_it(client, ann, bob):
    puzzle = next(iter(collection.puzzles().values()))
    play(match(ann, bob, pace="7d"), puzzle.moves)
    assert client.post(f"/puzzles/{puzzle.id}/reveal/", {"moves": puzzle.moves}).status_code == 202
