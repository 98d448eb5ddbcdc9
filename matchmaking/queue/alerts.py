"""Telling those who asked for it that someone waits for a random match."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Block, User
from accounts.moderation import sanctions
from games.models import Seat
from infra import scheduler
from matchmaking import notices, presence
from matchmaking.models import Notice, SearchAlert, Seek

_KIND = notices.Kind.SOMEONE_SEARCHING


@transaction.atomic
def switch_on(user: User) -> None:
    for locked in User.objects.lock(user.pk).values():
        sanctions.refuse_if_barred(locked)
    until = timezone.now() + SearchAlert.LASTS
    SearchAlert.objects.update_or_create(user=user, defaults={"until": until})
    notices.announce(user.pk)
    scheduler.wake("waits")


def switch_off(user_id: int) -> None:
    SearchAlert.objects.filter(user=user_id).delete()
    _withdraw(user_id)


def ends_at(user_id: int) -> datetime | None:
    standing = SearchAlert.objects.filter(user=user_id, until__gt=timezone.now())
    return standing.values_list("until", flat=True).first()


def tell_of_searches() -> timedelta | None:
    """A notice stands only for as long as its reader could be paired with someone who waits.

    This follows the pairing, so that no one is called for a player who found a match at once.
    """
    if not (alerts := list(SearchAlert.objects.all())):
        return None
    now, askers = timezone.now(), [alert.user_id for alert in alerts]
    seeks = dict(Seek.objects.values_list("user", "since"))
    present = presence.online(seeks)
    playing = Seat.objects.on_the_clock().filter(user__in=askers)
    busy = {*seeks, *playing.values_list("user", flat=True)}
    apart = Block.objects.pairs_among(*askers, *seeks)
    standing = Notice.objects.filter(user__in=askers, kind=str(_KIND))
    told = set(standing.values_list("user", flat=True))
    for alert in alerts:
        asker = alert.user_id
        opponents = [pk for pk in seeks if asker not in busy and {pk, asker} not in apart]
        if alert.until <= now:
            switch_off(asker)
        elif asker in told and not opponents:
            _withdraw(asker)
        elif any(pk in present and _is_news(alert, seeks[pk], now) for pk in opponents):
            _tell(alert, now)
    return scheduler.AGAIN if seeks else min(alert.until for alert in alerts) - now


def _is_news(alert: SearchAlert, began: datetime, now: datetime) -> bool:
    return not alert.told_at or (began > alert.told_at and now > alert.told_at + alert.QUIET_FOR)


@transaction.atomic
def _tell(alert: SearchAlert, now: datetime) -> None:
    # Unless it was switched off, or another worker has told of the search, since it was read.
    if SearchAlert.objects.filter(pk=alert.pk, told_at=alert.told_at).update(told_at=now):
        notices.tell(alert.user_id, kind=_KIND)


def _withdraw(user_id: int) -> None:
    notices.withdraw(Q(kind=_KIND), user_id)
    notices.announce(user_id)
