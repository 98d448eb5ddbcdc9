"""The limit on how much of Advanced's thinking one player may be waiting for."""

from django.db.models import Q

from accounts.limits import Reason
from accounts.refusals import RefusalError
from games.levels import Level
from games.models import Seat
from games.players import Player

AT_ONCE = 3


def refuse_more(player: Player) -> None:
    """Advanced answers in turn, so one player with many games could keep all others waiting."""
    awaiting = Q(game__awaits_cpu=True, level=Level.ADVANCED) | Q(game__hints__cell="")
    if Seat.objects.held_by(player).unfinished().filter(awaiting).count() >= AT_ONCE:
        raise RefusalError(Reason.TOO_FAST)
