"""What is stored about games. A game changes only through `games.services`."""

from games.models.advantage import FittedAdvantage
from games.models.bookmarks import Bookmark
from games.models.game import Game, GameQuerySet, Hint, Move, new_game_id
from games.models.heartbeat import Heartbeat
from games.models.holidays import Holiday, HolidayQuerySet
from games.models.ladder import LadderWin
from games.models.plans import Plan
from games.models.positions import IndexedGame, Occurrence, PositionTally
from games.models.refunds import Refund
from games.models.seats import Seat, SeatQuerySet
from games.models.trends import Period, Standing, Trend

__all__ = [
    "Bookmark",
    "FittedAdvantage",
    "Game",
    "GameQuerySet",
    "Heartbeat",
    "Hint",
    "Holiday",
    "HolidayQuerySet",
    "IndexedGame",
    "LadderWin",
    "Move",
    "Occurrence",
    "Period",
    "Plan",
    "PositionTally",
    "Refund",
    "Seat",
    "SeatQuerySet",
    "Standing",
    "Trend",
    "new_game_id",
]
