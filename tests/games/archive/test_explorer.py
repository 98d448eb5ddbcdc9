from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Block, User
from games.archive import index, keys
from games.archive.explorer import explore, reached, was_reached
from games.models import Seat
from games.models.choices import Proposal
from games.rules import Position
from games.services import play as play_service
from games.services import proposals
from honeycomb_site import personal_data
from tests.moderating import undo, void
from tests.playing import BLUE_WINS, match, play, send

LONG = "a1 a2 a4 a5 c1 c2 c4 c5 e1 e2 e4 e5 g1 g2"


@pytest.fixture(params=[1, 2, 100], ids="crowd of {}".format)
def crowd(request, monkeypatch):
    """With a tally from the first game, from a later one, and with none."""
    monkeypatch.setattr(index, "CROWD", request.param)


def won_by_blue(blue, red, moves, **options):
    game = play(match(blue, red, rated=False, **options), moves)
    send(play_service.resign, game, red)
    index.catch_up()
    return game


def at(moves="", *chosen):
    return explore(Position.after(moves.split()), *chosen)


def played(moves="", *chosen):
    return [(each.cell, each.blue, each.draws, each.red) for each in at(moves, *chosen).moves]


def test_moves_are_counted_by_result_and_the_most_played_comes_first(crowd, ann, bob):
    won_by_blue(ann, bob, "a1 e5")
    won_by_blue(ann, bob, "e5 a1")
    send(play_service.resign, play(match(ann, bob), "e5 d4"), ann)
    drawn = play(match(ann, bob, rated=False), "e5 f5")
    for player in (ann, bob):
        send(proposals.make, drawn, player, Proposal.DRAW)
    index.catch_up()
    assert played() == [("e5", 1, 1, 1), ("a1", 1, 0, 0)]
    assert played("e5") == [("d4", 0, 1, 1), ("a1", 1, 0, 0)]
    for whose in (None, ann):
        assert (at("e5 e6", whose).total, played("e5 e6", whose)) == (2, [])


def test_transpositions_and_copies_are_one_position_in_the_readers_orientation(crowd, ann, bob):
    won_by_blue(ann, bob, "a1 e5 b3 c3 h2")
    won_by_blue(ann, bob, "h4 g5 i5 e5 b5")
    assert played("a1 e5 b3 c3") == [("h2", 2, 0, 0)]
    assert played("i5 g5 h4 e5") == [("b5", 2, 0, 0)]
    assert [" ".join(each.moves) for each in at("a1 e5 b3 c3").games] == [
        "b3 c3 a1 e5 h2",
        "a1 e5 b3 c3 h2",
    ]


def test_moves_that_lead_to_one_position_are_one_even_from_a_lopsided_one(ann, bob):
    won_by_blue(ann, bob, "a2 e5 b6")
    won_by_blue(ann, bob, "a2 e5 d1")
    assert played("a2 e5") == [("b6", 2, 0, 0)]


def test_the_best_and_the_latest_games_are_listed_once_each(crowd, ann, bob):
    games = []
    for rating in (1900, 1200, 1800, 1700, 1100, 2000):
        ann.rating = rating
        ann.save()
        games.append(won_by_blue(ann, bob, "e5 a1"))
    for found in (at("e5"), at("e5", bob)):
        assert [(games.index(each.game), each.best, each.latest) for each in found.games] == [
            (5, True, True),
            (0, True, False),
            (2, True, True),
            (3, True, True),
            (4, False, True),
        ]


def test_games_of_those_kept_from_the_reader_are_counted_but_not_listed(crowd, ann, bob, cho):
    dan = User.objects.create_user("Dan")
    shown = won_by_blue(ann, dan, "e5 a1")
    for pair in [(ann, bob), (bob, ann)] * 2:
        won_by_blue(*pair, "e5 a1")
    for blocker, blocked in [(cho, bob), (bob, cho)]:
        Block.objects.all().delete()
        Block.objects.create(blocker=blocker, blocked=blocked)
        for whose in (None, ann):
            found = explore(Position(), whose, reader_id=cho.pk)
            assert (found.total, [each.game for each in found.games]) == (5, [shown])
        assert explore(Position(), bob, reader_id=cho.pk) == at("", bob)


def test_a_player_has_the_colour_that_a_swap_left_them(crowd, ann, bob, cho):
    swapped = play(match(ann, bob, swap_rule=True), "c3")
    send(play_service.swap, swapped, bob)
    send(play_service.resign, play(swapped, "e5"), ann)
    won_by_blue(cho, bob, "e5 a1")
    assert played("", bob, "blue") == played("", ann, "red") == [("c3", 1, 0, 0)]
    assert played("", bob) == [("c3", 1, 0, 0), ("e5", 1, 0, 0)]
    assert played("", ann, "blue") == []


def test_a_move_that_was_taken_back_was_not_played(ann, bob):
    game = play(match(ann, bob, rated=False), "e5 a1 i5")
    send(proposals.make, game, ann, Proposal.TAKEBACK)
    send(proposals.accept, game, bob, Proposal.TAKEBACK)
    send(play_service.resign, play(game, "c3"), bob)
    index.catch_up()
    assert played("e5 a1") == [("c3", 1, 0, 0)]


def test_a_deleted_players_games_still_count_for_their_opponent(ann, bob):
    won_by_blue(ann, bob, "e5 a1")
    personal_data.delete(ann)
    [listed] = at("e5", bob).games
    assert (listed.blue.user, listed.red.user) == (None, bob)


def test_the_index_ends_at_its_depth(ann, bob):
    won_by_blue(ann, bob, LONG)
    deepest, beyond = (" ".join(LONG.split()[: keys.DEPTH + more]) for more in (0, 1))
    assert (played(deepest), at(deepest).too_deep) == ([("g1", 1, 0, 0)], False)
    assert (at(beyond).total, at(beyond).too_deep) == (0, True)


def test_seats_are_filtered_by_a_position_that_their_game_reached(ann, bob):
    game = won_by_blue(ann, bob, "e5 d4")
    won_by_blue(ann, bob, "e5 a1")
    seats = Seat.objects.filter(reached(Position.after(["e5", "e6"]), ann), user=ann)
    assert [seat.game for seat in seats] == [game]


def test_only_games_that_had_ended_make_a_position_common(clock, ann, bob):
    for _ in range(2):
        clock.shift(60)
        play(match(ann, bob), BLUE_WINS)
    index.catch_up()
    position, soon = Position.after(["e3"]), timezone.now() + timedelta(seconds=1)
    assert [was_reached(position, times=n, before=soon) for n in (1, 2, 3)] == [True, True, False]
    assert not was_reached(position, times=2, before=timezone.now())


def test_a_voided_game_leaves_and_comes_back_to_its_place(crowd, ann, bob):
    unfair = play(match(ann, bob), BLUE_WINS)
    fair = won_by_blue(ann, bob, "e5 a1")
    before = at()
    sanction = void(ann, unfair)
    index.catch_up()
    assert (played(), [each.game for each in at().games]) == ([("e5", 1, 0, 0)], [fair])
    assert (at("e3").total, played("e3")) == (0, [])
    undo(sanction)
    index.catch_up()
    assert at() == before
