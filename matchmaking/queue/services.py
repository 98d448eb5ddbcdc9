"""The queue for random matches."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Block, User
from accounts.moderation import sanctions
from games.models import Game, site_clock, sql
from games.models.choices import Mode, Pace
from games.services import announcements
from games.services.start import lock_players, start_match, timed_games_of
from infra import parts
from infra.metrics import Histogram
from infra.refusals import RefusalError
from infra.scheduler import AGAIN
from matchmaking import notices
from matchmaking.models import Challenge, Seek
from matchmaking.presence import waits
from matchmaking.queue import aborts, colours
from matchmaking.queue.pairing import Seeker, pair
from matchmaking.refusals import MatchRefusal

PAIRING_WAIT_TIME = Histogram("pairing_wait", "From joining the queue to the random match.")


@transaction.atomic
def join(user: User) -> None:
    announcements.refuse_before_restart(site_clock.read())
    for locked in lock_players([user.pk]):
        sanctions.refuse_if_barred(locked)
    if timed_games_of([user.pk]):
        raise RefusalError(MatchRefusal.ALREADY_PLAYING)
    if aborts.wait_left(user.pk):
        raise RefusalError(MatchRefusal.TOO_MANY_ABORTS)
    notices.withdraw(Q(kind=notices.Kind.BACK_IN_QUEUE), user.pk)
    if not (_seeking([user.pk]) and Seek.objects.filter(user=user).update(away_since=None)):
        Seek.objects.create(user=user)
    notices.announce(user.pk)


@transaction.atomic
def leave(*user_ids: int) -> None:
    User.objects.lock(*user_ids)
    remove(*user_ids)


def remove(*user_ids: int) -> None:
    """As `leave`, for players who are locked already."""
    if _seeking(user_ids):
        Seek.objects.filter(user__in=user_ids).delete()
        parts.outdate("people")
        notices.withdraw(Q(kind=notices.Kind.BACK_IN_QUEUE), *user_ids)
    notices.announce(*user_ids)


def follow_abort(game: Game, user_ids: list[int]) -> None:
    """Tell both players, and put one whom the other let down back in the queue."""
    for user in User.objects.lock(*user_ids).values():
        if _still_wants_a_match(game, user):
            with suppress(RefusalError):
                join(user)
                notices.tell(user.pk, kind=notices.Kind.BACK_IN_QUEUE)
                continue
        notices.tell(user.pk, kind=notices.Kind.GAME_ABORTED, game=game.pk)


def pair_waiting() -> timedelta | None:
    """Start a game for each suitable pair of the waiting players who are present.

    It is due again while a reach may widen to another player, or someone's absence may end.
    """
    everyone = _seeks()
    present = waits.keep_present(everyone)
    paired = _pair(present) if len(present) > 1 else 0
    return AGAIN if len(present) - paired > 1 or len(present) < len(everyone) else None


def _pair(seeks: list[Seek]) -> int:
    """Returns how many of them have got a game."""
    now, paired = site_clock.now(), 0
    seekers = [
        Seeker(seek.user_id, seek.user.rating, (now - seek.since).total_seconds()) for seek in seeks
    ]
    apart = Block.objects.pairs_among(*(seek.user_id for seek in seeks))
    for one, other in pair(seekers, apart):
        with suppress(RefusalError):
            # The colours are chosen before the transaction, for which moves wait on SQLite.
            if _start(*colours.blue_and_red(one.id, other.id)):
                PAIRING_WAIT_TIME.observe(one.waited)
                PAIRING_WAIT_TIME.observe(other.waited)
                paired += 2
    return paired


@transaction.atomic
def _start(blue: int, red: int) -> bool:
    lock_players([blue, red])
    # Either may have cancelled, or been paired by another worker, since the queue was read.
    if len(_seeking([blue, red])) < 2:
        return False
    start_match(blue, red, mode=Mode.RANDOM, pace=Pace.STANDARD, rated=True)
    return True


@sql.compiled
def _seeks() -> QuerySet[Seek]:
    seeks = Seek.objects.filter(user__is_active=True).select_related("user")
    return seeks.only("since", "away_since", "user__rating")


@sql.compiled
def _seeking(user_ids: Collection[int]) -> QuerySet[Seek, int]:
    return Seek.objects.filter(user__in=user_ids).values_list("user", flat=True)


def _still_wants_a_match(game: Game, user: User) -> bool:
    """They came from the queue, are at the board or on their way to it, and wait nowhere else."""
    seat = game.seats.get(user=user)
    gone = seat.away_since and site_clock.now() - seat.away_since > Seek.LAPSES_AFTER
    return (
        game.mode == Mode.RANDOM
        and user.is_active
        and not (seat.aborted or gone)
        and not Game.objects.filter(rematch=game).exists()
        and not Challenge.objects.open().visits().timed().filter(sender=user).exists()
    )
