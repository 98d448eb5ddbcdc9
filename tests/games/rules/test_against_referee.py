"""The rules agree with a referee that reads the board as text and shares nothing with them."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import Cell, Position

WIDTHS = dict(zip("abcdefghi", [5, 6, 7, 8, 9, 8, 7, 6, 5], strict=True))
# Each cell's row and column in the board as it is printed, with a space between neighbours.
PLACES = {
    f"{letter}{n + 1}": (row, 9 - width + 2 * n)
    for row, (letter, width) in enumerate(WIDTHS.items())
    for n in range(width)
}


def verdict(mine, name):
    """What a stone on that cell makes: "four", "three" or None."""
    taken = {PLACES[stone] for stone in mine}
    row, column = PLACES[name]
    longest = 0
    for down, right in [(0, 2), (1, 1), (1, -1)]:
        text = "".join(
            "@" if n == 0 else "o" if (row + n * down, column + n * right) in taken else "."
            for n in range(-8, 9)
        )
        longest = max(longest, len(re.search("o*@o*", text).group()))
    return "four" if longest >= 4 else "three" if longest == 3 else None


@settings(max_examples=150, derandomize=True, deadline=None)
@given(order=st.permutations(list(PLACES)), careful=st.booleans())
def test_every_position_of_a_game_is_judged_alike(order, careful):
    position, stones, empty = Position(), {"blue": [], "red": []}, list(order)
    mover, waiter = "blue", "red"
    while True:
        verdicts = {name: verdict(stones[mover], name) for name in empty}
        assert position.outcome is None
        assert position.turn == mover
        assert {c.name for c in position.legal_moves()} == set(empty)
        assert {c.name for c in position.win_cells()} == {n for n in empty if verdicts[n] == "four"}
        assert {c.name for c in position.lose_cells()} == {
            n for n in empty if verdicts[n] == "three"
        }
        name = next((n for n in empty if careful and not verdicts[n]), empty[0])
        position = position.play(Cell.named(name))
        empty.remove(name)
        stones[mover].append(name)
        if verdicts[name] or not empty:
            break
        mover, waiter = waiter, mover

    expected = {"four": (mover, "four"), "three": (waiter, "three"), None: ("draw", "full")}
    assert (position.outcome.result, position.outcome.ending) == expected[verdicts[name]]
    assert position.legal_moves() == []
