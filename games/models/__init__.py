"""What is stored about games. A game changes only through `games.services`."""

from games.models.cpu_wins import CpuWins
from games.models.game import Game, GameQuerySet, Hint, Move, Seat, SeatQuerySet, new_game_id
from games.models.ladder import LadderGame
from games.models.pulse import Pulse

__all__ = [
    "CpuWins",
    "Game",
    "GameQuerySet",
    "Hint",
    "LadderGame",
    "Move",
    "Pulse",
    "Seat",
    "SeatQuerySet",
    "new_game_id",
]
