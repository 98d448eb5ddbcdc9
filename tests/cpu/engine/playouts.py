"""Seeded positions and games for the engine's tests."""

from functools import cache
from random import Random

from games.rules import Position


@cache
def quiet_positions(games):
    """Every position of random games in which both sides block, and shun fours and threes."""
    random, positions = Random(1), []
    for _ in range(games):
        position = Position()
        while not position.outcome and not position.win_cells():
            positions.append(position)
            moves = position.legal_moves()
            random.shuffle(moves)
            options = (position.play(move) for move in moves)
            safe = (after for after in options if not after.outcome and not after.win_cells())
            position = next(safe, position.play(moves[0]))
    return positions


def play_out(position, blue, red):
    """Finish the game. Each side is a function from a position to a cell."""
    while not position.outcome:
        position = position.play((red if len(position.moves) % 2 else blue)(position))
    return position


def wins_within(position, plies):
    """Whether the mover can force a win in that many plies, by the plain rules."""
    return plies > 0 and any(
        loses_within(position.play(move), plies - 1) for move in position.legal_moves()
    )


def loses_within(position, plies):
    if position.outcome:
        return position.outcome.result == position.turn.opponent
    return plies > 0 and all(
        after.outcome.result == after.turn if after.outcome else wins_within(after, plies - 1)
        for after in map(position.play, position.legal_moves())
    )
