from cpu.engine.bitboard import fours, safe_moves, stones_of, threats, threes, vacant
from cpu.engine.geometry import each, set_of
from games.rules import Position
from tests import cases
from tests.cpu.engine.playouts import quiet_positions


def test_fours_and_threes_agree_with_the_rules_on_every_line_of_the_board():
    for game in cases.load("games"):
        position = Position.after(game["moves"].split()[:-1])
        mine, theirs = stones_of(position)
        empty = vacant(mine, theirs)
        assert empty == set_of(position.legal_moves())
        assert fours(mine) & empty == set_of(position.win_cells())
        assert threes(mine) & ~fours(mine) & empty == set_of(position.lose_cells())


def test_a_safe_move_neither_loses_nor_allows_a_four():
    for position in quiet_positions(3):
        afters = map(position.play, set(position.legal_moves()) - set(position.lose_cells()))
        safe = [after.moves[-1] for after in afters if not after.win_cells()]
        assert safe_moves(*stones_of(position)) == set_of(safe)


def test_a_threat_is_a_move_that_prepares_a_four():
    for position in quiet_positions(30):
        mine, theirs = stones_of(position)
        empty = vacant(mine, theirs)
        harmless = empty & ~threes(mine)
        expected = sum(move for move in each(harmless) if fours(mine | move) & empty)
        assert threats(mine, empty) & harmless == expected
