"""What `bench.load.background` does with the site's own settings."""

import statistics
import time
from datetime import timedelta
from typing import Any

from django.utils import timezone

from cpu.models import Review, SeatReview
from cpu.reviews import backlog
from cpu.study import idleness, services
from games.models import Game, IndexedGame, Move, Occurrence
from games.models.actors import Actor

LONG_GAME = 30  # Plies.
HEAD_START_SECONDS = 0.06  # Less than any of these reviews takes.


def time_reviews(count: int) -> dict[str, Any]:
    """Each game is reviewed in both states, which take turns to come first."""
    long_games = Move.objects.filter(ply=LONG_GAME, game__rated=True).order_by()
    unasked, first, *asked = long_games.values_list("game", flat=True)[: count + 2]
    for is_beside in (False, True):  # So that both queues have their engines.
        _review(first, unasked if is_beside else None)
    alone: list[float] = []
    beside: list[float] = []
    gave_way = 0
    for number, game_id in enumerate(asked):
        for is_beside in (False, True)[:: (-1) ** number]:
            seconds, was_left = _review(game_id, unasked if is_beside else None)
            (beside if is_beside else alone).append(seconds)
            gave_way += was_left
    return {
        "alone_ms": round(1000 * statistics.mean(alone)),
        "beside_another_ms": round(1000 * statistics.mean(beside)),
        "most_added_ms": round(1000 * max(map(float.__sub__, beside, alone))),
        "others_that_gave_way": gave_way,
    }


def _review(game_id: str, unasked: str | None) -> tuple[float, bool]:
    """How many seconds it took, and whether the one that nobody asked for was left undone."""
    Review.objects.filter(game__in=[game_id, unasked]).delete()
    other = SeatReview.objects.filter(seat__game__in=[unasked])
    if other.update(status=SeatReview.Status.WAITING):
        while not idleness.is_idle():
            time.sleep(0.005)
        backlog.send_next()
    time.sleep(HEAD_START_SECONDS)
    began = time.perf_counter()
    services.ask_for_review(game_id, Actor(), "benchmark")
    while Review.objects.filter(game=game_id, result__isnull=True).exists():
        time.sleep(0.005)
    seconds = time.perf_counter() - began
    left = other.filter(status=SeatReview.Status.WAITING).update(status=SeatReview.Status.DONE)
    return seconds, bool(left)


def forget_oldest(count: int) -> None:
    """As near the end of an upgrade's work. The tallies stay, since no time depends on a count."""
    oldest = IndexedGame.objects.filter(pk__lte=count)
    Game.objects.filter(pk__in=oldest.values("game")).update(is_indexed=False)
    Occurrence.objects.filter(indexed_game__lte=count).delete()
    oldest.delete()


def still_unindexed() -> dict[str, int]:
    """Of the old games, and of those that ended in the run, more than a few seconds ago."""
    now, waiting = timezone.now(), Game.objects.unindexed()
    run = now - timedelta(hours=1), now - timedelta(seconds=10)
    return {
        "old": waiting.filter(ended_at__lt=run[0]).count(),
        "new": waiting.filter(ended_at__range=run).count(),
    }
