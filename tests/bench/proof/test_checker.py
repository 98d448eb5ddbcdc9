from random import Random

import pytest

from bench.proof.check import advanced
from bench.proof.checker import RefutedError, every_defence, every_game, sample_game, shape_of
from cpu.engine.player import Player
from games.rules import CELLS, Cell, Position, Result


def test_advanced_wins_a_seeded_sample_of_the_proof():
    random = Random(1)
    blue = advanced(Player(), random, [])
    games = {sample_game(blue, random) for _ in range(150)}
    assert len(games) > 140
    assert {game.outcome.result for game in games} == {Result.BLUE}


def test_advanced_wins_every_game_from_a_seeded_sample_of_book_positions():
    random = Random(2)
    player = Player()
    blue = advanced(player, random, [])
    games = [sample_game(blue, random) for _ in range(10)]
    starts = [Position.after(cell.name for cell in game.moves[:4]) for game in games]
    ends = [end for start in starts for end in every_game(blue, start, set())]
    assert len(ends) > 1_000
    assert {end.outcome.result for end in ends} == {Result.BLUE}


def test_every_legal_reply_is_tried():
    unblockable = Position.after(["e5", "a1", "e4", "d6", "i1", "f5"])
    moves = {6: Position.after(["e7"]).moves[0]}

    def blue(position):
        return moves.get(len(position.moves)) or position.win_cells()[0]

    replies = [game.moves[7] for game in every_game(blue, unblockable, set())]
    assert replies == unblockable.play(moves[6]).legal_moves()


@pytest.mark.parametrize("walk", [every_game, every_defence])
@pytest.mark.parametrize(("moves", "refusal"), [([], "Blue does not win a1"), (["e5"], "Red does")])
def test_a_strategy_that_can_lose_is_refuted(walk, moves, refusal):
    with pytest.raises(RefutedError, match=refusal):
        list(walk(lambda position: position.legal_moves()[0], Position.after(moves), set()))


def test_the_quick_walk_answers_a_threat_with_a_four_as_well_as_a_block():
    red_threatens = Position.after(["e5", "a1", "e4", "a2", "i1", "a4"])
    moves = {6: Cell.named("e7"), 8: Cell.named("a3")}
    with pytest.raises(RefutedError, match=r"e7 a3$"):
        list(every_defence(lambda position: moves[len(position.moves)], red_threatens, set()))


def test_the_quick_walk_tries_every_reply_to_a_quiet_move():
    start, asked, won = Position.after(["e5", "a1"]), [], set()
    blue = advanced(Player(), Random(1), [])
    list(every_defence(lambda position: asked.append(position) or blue(position), start, won))
    assert len({position.moves[3] for position in asked[1:]}) == len(CELLS) - 3
    assert list(every_defence(blue, start, won)) == []


def test_a_hole_in_the_book_is_refuted_even_if_a_search_would_fill_it():
    player = Player()
    player.book = {(0, 0): player.book[0, 0]}
    with pytest.raises(RefutedError):
        list(every_game(advanced(player, Random(1), []), Position(), set()))


def test_shapes_fold_symmetries_but_not_colours():
    assert len({shape_of(Position().play(cell)) for cell in CELLS}) == 9
    assert shape_of(Position.after(["e5", "a1"])) != shape_of(Position.after(["a1", "e5"]))
