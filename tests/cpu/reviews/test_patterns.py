import pytest

from cpu.reviews.patterns import Pattern, read_win
from games.rules import Position


@pytest.mark.parametrize(
    ("moves", "line", "pattern", "forced", "gaps"),
    [
        ("e3 c3 e4 g5 e6 c6", "e5", Pattern.FOUR, True, "e5"),
        ("e3 g2 e4 g5 b3 i3 c4 c7", "e6 d5 e5", Pattern.DOUBLE, True, "d5 e5"),
        ("e3 d5 e4 f4", "e6 e5", Pattern.UNBLOCKABLE, True, "e5"),
        ("e5 g3 d4 f3 d2 g4", "b2 c3 e2 c2 e4 e3", Pattern.UNBLOCKABLE, True, "e3"),
        ("e3 d5", "e4 f4 e6", Pattern.UNBLOCKABLE, False, "e5"),
        ("e3 d5", "e4 f4", None, False, ""),
        ("e3 d5", "", None, False, ""),
    ],
)
def test_a_line_is_named_by_what_ends_it(moves, line, pattern, forced, gaps):
    win = read_win(Position.after(moves.split()), line.split())
    assert (win.pattern, win.forced, " ".join(map(str, win.gaps))) == (pattern, forced, gaps)
