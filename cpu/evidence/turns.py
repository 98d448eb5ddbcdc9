"""The turns of a game at which a player's choice says something about them."""

from itertools import accumulate

from games.rules import Position, Side

FIRST_PLY = 3  # What comes before is a choice of opening.


def turns_of(game: Position, side: Side) -> list[Position]:
    """The positions in which that side moved, once past the opening."""
    positions = accumulate(game.moves[:-1], Position.play, initial=Position())
    return [each for each in positions if len(each.moves) >= FIRST_PLY and each.turn is side]


def is_forced(position: Position) -> bool:
    """Whether there is a four to make or to block."""
    return bool(position.win_cells() or position.threat_cells())
