from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from cpu.engine.bitboard import safe_moves, stones_of
from cpu.engine.geometry import cell_of, each
from cpu.engine.searcher import Limits
from games.levels import RUNGS, Level
from games.rules import Position, Result
from tests import cases
from tests.cpu.engine.playouts import loses_within, play_out, quiet_positions

THREAT = Position.after(["e3", "a1", "e4", "a5", "e6"])
OWN_FOUR = Position.after(["e3", "a1", "e4", "a5", "e6", "i1"])
UNIFORM = "uniformly random"


@pytest.mark.parametrize("position", [THREAT, OWN_FOUR])
def test_novice_sometimes_sees_a_four_and_sometimes_misses_it(player, position):
    seen = Counter(player.choose(position, Level.NOVICE, seed).name == "e5" for seed in range(100))
    assert min(seen[True], seen[False]) >= 20


@pytest.mark.parametrize("level", RUNGS[1:])
def test_a_four_is_always_taken(player, level):
    positions = [Position.after(game["moves"].split()[:-1]) for game in cases.load("games")]
    chances = [position for position in positions if position.win_cells()]
    assert len(chances) > 100
    for seed, position in enumerate(chances):
        assert player.choose(position, level, seed) in position.win_cells()


@pytest.mark.parametrize("level", RUNGS[1:])
def test_a_threat_is_always_blocked_where_that_is_safe(player, level):
    forced = [p for p in quiet_positions(100) if safe_moves(*stones_of(p)).bit_count() == 1]
    assert len(forced) > 100
    for seed, position in enumerate(forced):
        assert player.choose(position, level, seed) == cell_of(safe_moves(*stones_of(position)))


@pytest.mark.parametrize("level", RUNGS)
def test_no_level_makes_three_while_another_move_exists(player, level):
    positions = [Position.after(game["moves"].split()[:-1]) for game in cases.load("games")]
    for seed, position in enumerate(positions + quiet_positions(10)):
        move = cell_of(player.think(position, level, seed, Limits(nodes=500)).move)
        assert move not in position.lose_cells() or position.lose_cells() == position.legal_moves()


def test_intermediate_finds_a_threat_that_cannot_be_blocked(player):
    found = 0
    for seed, position in enumerate(quiet_positions(30)):
        mine, theirs = stones_of(position)
        if any(not safe_moves(theirs, mine | move) for move in each(safe_moves(mine, theirs))):
            move = player.choose(position, Level.INTERMEDIATE, seed)
            assert not safe_moves(*stones_of(position.play(move)))
            found += 1
    assert found > 50


def test_intermediate_finds_every_win_within_four_plies_that_plain_minimax_finds(player):
    games = [game["moves"].split() for game in cases.load("games")]
    endgames = [Position.after(moves[:n]) for moves in games for n in range(52, len(moves))]
    won = 0
    for seed, position in enumerate(endgames):
        winning = [move for move in position.legal_moves() if loses_within(position.play(move), 3)]
        if winning:
            assert player.choose(position, Level.INTERMEDIATE, seed) in winning
            won += 1
    assert won > 10


def contestant(player, level, random):
    if level == UNIFORM:
        return lambda position: random.choice(position.legal_moves())
    limits = Limits(nodes=2_000)
    return lambda position: cell_of(
        player.think(position, level, random.getrandbits(32), limits).move
    )


@pytest.mark.parametrize(("lower", "higher"), [*pairwise([UNIFORM, *Level])])
def test_each_level_scores_four_fifths_against_the_one_below(player, lower, higher):
    random, pairs = Random(1), 50
    weak, strong = contestant(player, lower, random), contestant(player, higher, random)
    as_blue = Counter(play_out(Position(), strong, weak).outcome.result for _ in range(pairs))
    as_red = Counter(play_out(Position(), weak, strong).outcome.result for _ in range(pairs))
    assert as_blue[Result.BLUE] + as_red[Result.RED] >= 0.8 * 2 * pairs
