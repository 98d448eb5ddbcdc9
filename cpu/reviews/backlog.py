"""The games that wait to be reviewed while the site is idle, one at a time.

A game that ends does nothing to join them. They are found later, within two bounds: the latest
games of whoever opens the page of their mistakes, and after those the latest of the whole site.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from cpu.models import SeatReview
from cpu.study import idleness
from games.models import Seat
from infra import parts, queues, scheduler
from infra.queues import Job, Queue

BACKLOG_TASK = "cpu.review_backlog"
TIMED_TASK = "backlog"
GAMES_OF_A_PLAYER = 100
LOOKED_THROUGH = 300  # Of a player's games, for those that count.
SEATS_OF_THE_SITE = 2000
# Until then its player may well undo the ending, or ask for the review.
LEFT_ALONE_FOR = timedelta(minutes=2)


def reviewable() -> QuerySet[Seat]:
    """People's seats in the finished games that statistics count, newest first."""
    seats = Seat.objects.counted().history()
    return seats.filter(user__is_guest=False, user__is_active=True, user__owner=None)


def latest_of(user_id: int) -> QuerySet[Seat]:
    """Cut short before any join, or a prepared statement's plan would join all of their games."""
    latest = Seat.objects.filter(user=user_id).history().values("pk")[:LOOKED_THROUGH]
    return Seat.objects.filter(pk__in=latest).counted().history()[:GAMES_OF_A_PLAYER]


def add_games_of(user_id: int) -> None:
    seats = latest_of(user_id).values_list("pk", "review")
    if new := [(pk, user_id) for pk, review in seats if not review]:
        _add(new)
        scheduler.wake(TIMED_TASK)


def waiting(game_id: str) -> QuerySet[SeatReview]:
    return SeatReview.objects.filter(status=SeatReview.Status.WAITING, seat__game=game_id)


def send_next(other_job: Callable[[], Job | None] = lambda: None) -> None:
    """It is also what sends a job again that was lost, or that gave way.

    Other idle work comes after the games that a reader waits for, and before the site's latest.
    """
    if not idleness.is_idle():
        return
    job = _job_for(_last_added()) or other_job() or _job_for(_add_latest_of_the_site())
    if job and not queues.queue_length(Queue.IDLE):
        job.retry()


def discard(game_id: str) -> None:
    reviews = SeatReview.objects.filter(seat__game=game_id)
    if user_ids := list(reviews.values_list("user", flat=True)):
        reviews.delete()
        parts.outdate(mistakes=user_ids)


def _job_for(game_id: str | None) -> Job | None:
    if not game_id:
        return None
    return Job(BACKLOG_TASK, Queue.IDLE, (game_id,), give_up=partial(_give_up, game_id))


def _add(seats: list[tuple[int, int]]) -> None:
    """Seats with their players. The first will be reviewed first."""
    rows = [SeatReview(seat_id=seat, user_id=user) for seat, user in reversed(seats)]
    SeatReview.objects.bulk_create(rows, ignore_conflicts=True)


def _last_added() -> str | None:
    """With a LIMIT, a prepared statement's plan would pass over the partial index."""
    rows = SeatReview.objects.filter(status=SeatReview.Status.WAITING)
    return max(rows.values_list("pk", "seat__game"), default=(0, None))[1]


def _add_latest_of_the_site() -> str | None:
    """In steps, since as one prepared statement it would read every seat."""
    latest = set(Seat.objects.order_by("-pk").values_list("pk", flat=True)[:SEATS_OF_THE_SITE])
    added = SeatReview.objects.filter(seat__gte=min(latest, default=0))
    new = reviewable().filter(
        pk__in=latest.difference(added.values_list("seat", flat=True)),
        ended_at__lt=timezone.now() - LEFT_ALONE_FOR,
    )
    if game_id := new.values_list("game", flat=True).first():
        _add(list(new.filter(game=game_id).values_list("pk", "user")))
    return game_id


def _give_up(game_id: str) -> None:
    user_ids = list(waiting(game_id).values_list("user", flat=True))
    waiting(game_id).update(status=SeatReview.Status.FAILED)
    parts.outdate(mistakes=user_ids)
