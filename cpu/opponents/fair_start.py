"""What the swap rule changes in the CPU's first turn, and in a hint."""

import secrets

from cpu.engine.openings import balanced_first_moves, should_swap
from games.models.loaded_game import LoadedGame
from games.rules import Cell


def balanced_opening(loaded: LoadedGame) -> Cell | None:
    """A first stone, if the next player may swap. One that wins would then lose."""
    if loaded.game.swap_rule and not loaded.plies:
        return secrets.choice(balanced_first_moves())
    return None


def is_better_to_swap(loaded: LoadedGame) -> bool:
    return loaded.swap_is_open and should_swap(loaded.position.moves[0])
