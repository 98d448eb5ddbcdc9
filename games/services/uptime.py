"""Noticing that the site was down, and giving that time back to the players.

Every web process stamps one row each second. A stale stamp means that no one could move, so no
one is judged on time until a web process is back and has moved the deadlines.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Game, Pulse, Seat

INTERVAL = timedelta(seconds=1)
OUTAGE_AFTER = timedelta(seconds=3)
# Given on top of an outage, for browsers to notice that it is over.
TIME_TO_RECONNECT = timedelta(seconds=5)


def is_steady(now: datetime) -> bool:
    return not Pulse.objects.filter(at__lt=now - OUTAGE_AFTER).exists()


@transaction.atomic
def pulse(*, starting: bool = False) -> None:
    """Stamp the row. A process that is `starting` takes even a short silence for an outage."""
    last, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now})
    now = timezone.now()
    silence = now - last.at
    if silence > (1.5 * INTERVAL if starting else OUTAGE_AFTER):
        _give_back(silence + TIME_TO_RECONNECT)
    last.at = now
    last.save()


def _give_back(lost: timedelta) -> None:
    Game.objects.live().update(
        deadline=F("deadline") + lost,
        turn_began_at=F("turn_began_at") + lost,
        version=F("version") + 1,
    )
    Seat.objects.filter(game__in=Game.objects.on_the_clock()).update(away_since=None)
