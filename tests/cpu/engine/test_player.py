from random import Random

import pytest

from bench.proof.first_moves import FIRST_MOVES
from cpu.engine.bitboard import safe_moves, stones_of
from cpu.engine.geometry import bit_of, cell_of, each, set_of
from cpu.engine.openings import good_replies
from cpu.engine.player import Player
from cpu.engine.scores import PROVED
from cpu.engine.searcher import Limits
from cpu.engine.symmetry import EVERY_SYMMETRY, canonical, image
from games.levels import RUNGS, TOP_RUNG, Level
from games.rules import CELLS, Position, Result
from games.rules.symmetry import shape
from tests import cases
from tests.cpu.engine.playouts import play_out, quiet_positions

QUICK = Limits(nodes=20_000)
# Less than a second's work on one core of a laptop.
THOROUGH = Limits(nodes=5_000_000)


def advanced(player, position, limits, seed=1):
    return cell_of(player.think(position, Level.ADVANCED, seed, limits).move)


def solved(result):
    chosen = [case for case in cases.load("verdicts") if case["result"] == result]
    return [Position.after(case["moves"].split()) for case in chosen]


def test_every_solved_position_gets_a_best_move(player):
    for case in cases.load("positions"):
        position = Position.after(case["moves"].split())
        assert advanced(player, position, THOROUGH).name in case["best"], case


def test_a_won_position_is_played_out_to_a_win(player):
    def move(position):
        return advanced(player, position, THOROUGH)

    for position in solved("win"):
        assert play_out(position, move, move).outcome.result is Result.win_for(position.turn)


def test_in_a_lost_position_the_longest_chain_is_demanded(player):
    checked = 0
    for position in quiet_positions(30):
        mine, theirs = stones_of(position)
        moves = [*each(safe_moves(mine, theirs))]
        chains = {cell_of(move): player.searcher.chain(theirs, mine | move) for move in moves}
        if chains and all(chains.values()):
            lengths = {cell: chain.depth for cell, chain in chains.items()}
            assert lengths[advanced(player, position, THOROUGH)] == max(lengths.values())
            checked += len(set(lengths.values())) > 1
    assert checked > 5


def test_a_forced_move_needs_no_search(player):
    report = player.think(Position.after(["e3", "a1", "e4", "a5", "e6"]), Level.ADVANCED, 1)
    assert (cell_of(report.move).name, report.nodes) == ("e5", 0)


def test_a_search_without_limits_ends_once_it_has_a_proof():
    report = Player(book={}).think(Position.after(["e5", "c3"]), Level.ADVANCED, 1, Limits())
    assert report.exact
    assert report.score >= PROVED


@pytest.mark.parametrize("level", RUNGS)
def test_the_seed_decides_the_move(player, level):
    def choices():
        player.searcher.forget()
        return [player.think(Position.after(["e5"]), level, seed, QUICK).move for seed in range(30)]

    assert choices() == choices()
    assert len(set(choices())) > 3


@pytest.mark.parametrize("rung", RUNGS[:-1])
def test_a_rung_below_the_top_varies_its_first_stone_as_either_side(player, rung):
    for start in (Position(), Position.after(["c3"])):
        openings = {shape(start.play(player.choose(start, rung, seed))) for seed in range(20)}
        assert len(openings) >= 3


def test_a_rungs_move_owes_nothing_to_earlier_searches_or_to_the_limits(player):
    positions = quiet_positions(3)

    def moves(limits):
        return [player.think(position, TOP_RUNG - 1, 1, limits).move for position in positions]

    fresh = moves(Limits(nodes=1))
    for position in positions:
        advanced(player, position, QUICK)
    assert moves(THOROUGH) == fresh


@pytest.mark.parametrize("level", Level)
def test_a_level_plays_as_its_rung(player, level):
    def moves(strength):
        player.searcher.forget()
        return [player.think(each, strength, 1, QUICK).move for each in quiet_positions(1)]

    assert moves(level) == moves(level.rung)


def test_as_red_advanced_answers_every_first_move_at_once_unless_it_has_no_book(player):
    for first in CELLS:
        report = player.think(Position().play(first), Level.ADVANCED, first.index)
        assert cell_of(report.move) in good_replies(first)
        assert report.nodes == 0
        assert (report.score == -PROVED) == report.exact == (FIRST_MOVES[first] is Result.BLUE)
    player.book = {}
    assert player.think(Position.after(["c3"]), Level.ADVANCED, 1, QUICK).nodes > 0


def test_advanced_takes_a_win_from_the_table_that_its_search_misses_unless_it_has_no_book(player):
    position = Position.after(["c4", "e4"])
    report = player.think(position, Level.ADVANCED, 1, QUICK)
    assert (cell_of(report.move).name, report.score, report.exact) == ("f8", PROVED, True)
    player.book = {}
    assert not player.think(position, Level.ADVANCED, 1, QUICK).exact


def test_outside_the_proof_the_seed_picks_among_equally_short_chains(player):
    def shapes(position):
        moves = {advanced(player, position, QUICK, seed) for seed in range(12)}
        return {canonical(*stones_of(position.play(move))) for move in moves}

    won = [p for p in quiet_positions(10) if player.searcher.chain(*stones_of(p))]
    assert any(len(shapes(position)) > 1 for position in won)


def test_along_the_proof_play_is_fixed_up_to_symmetry_whatever_the_limits(player):
    random = Random(1)
    for _ in range(40):
        position = Position()
        while not position.win_cells() and not position.outcome:
            shapes = set()
            for symmetry in EVERY_SYMMETRY:
                cells = [cell_of(image(1 << bit_of(cell), symmetry)) for cell in position.moves]
                turned = Position.after(cell.name for cell in cells)
                move = advanced(player, turned, Limits(seconds=0, nodes=1), random.getrandbits(32))
                shapes.add(canonical(*stones_of(turned := turned.play(move))))
            assert len(shapes) == 1
            replies = safe_moves(*stones_of(turned)) or set_of(turned.legal_moves())
            position = turned.play(cell_of(random.choice([*each(replies)])))
