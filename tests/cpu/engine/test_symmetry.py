from cpu.engine.bitboard import stones_of, threes
from cpu.engine.geometry import FULL, each
from cpu.engine.symmetry import EVERY_SYMMETRY, canonical, image, origin
from tests.cpu.engine.playouts import quiet_positions


def test_there_are_nine_distinct_first_moves():
    assert len({canonical(0, move) for move in each(FULL)}) == 9


def test_symmetries_keep_lines_can_be_undone_and_share_a_canonical_form():
    for mine, theirs in map(stones_of, quiet_positions(3)):
        for symmetry in EVERY_SYMMETRY:
            turned = image(mine, symmetry), image(theirs, symmetry)
            assert threes(turned[0]) == image(threes(mine), symmetry)
            assert origin(turned[0], symmetry) == mine
            assert canonical(*turned) == canonical(mine, theirs)
