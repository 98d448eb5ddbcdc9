"""Noticing that the site was down, and giving that time back to the players.

Every web process stamps one row each second. A stale stamp means that no one could move, so no
one is judged on time until a web process is back and has moved the deadlines.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import rows
from games.models import Game, GameQuerySet, Pulse, Seat

INTERVAL = timedelta(seconds=1)
OUTAGE_AFTER = timedelta(seconds=3)
# Given on top of an outage, for browsers to notice that it is over.
TIME_TO_RECONNECT = timedelta(seconds=5)


def served_until(now: datetime) -> datetime:
    """Now; or, during an outage that has not yet been given back, its start."""
    stamps = rows.select(Pulse, "id = 1")
    return next((stamp.at for stamp in stamps if stamp.at < now - OUTAGE_AFTER), now)


def is_steady(now: datetime) -> bool:
    return served_until(now) == now


@transaction.atomic
def pulse(*, starting: bool = False) -> None:
    """Stamp the row. A process that is `starting` takes even a short silence for an outage."""
    last, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now})
    now = timezone.now()
    silence = now - last.at
    if silence > (1.5 * INTERVAL if starting else OUTAGE_AFTER):
        _give_back(last.at, now)
    last.at = now
    last.save()


def _give_back(since: datetime, now: datetime) -> None:
    """Postpone each turn by as much of the outage as fell within it."""
    live = Game.objects.live()
    later = list(live.filter(turn_began_at__gt=since).values_list("pk", "turn_began_at"))
    _postpone(live.filter(turn_began_at__lte=since), now - since)
    for game_id, began in later:
        _postpone(live.filter(pk=game_id, turn_began_at=began), now - began)
    Seat.objects.filter(game__in=live.on_the_clock()).update(away_since=None)


def _postpone(games: GameQuerySet, lost: timedelta) -> None:
    delay = lost + TIME_TO_RECONNECT
    games.update(
        deadline=F("deadline") + delay,
        turn_began_at=F("turn_began_at") + delay,
        version=F("version") + 1,
    )
