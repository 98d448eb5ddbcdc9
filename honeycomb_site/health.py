"""Whether the database, Redis and the workers are there."""

from collections.abc import Iterable
from contextlib import suppress

from django.conf import settings
from django.db import Error, connection
from redis import RedisError

from cpu.queues import Queue
from games.live.groups import redis

MARK_SECONDS = 6  # A worker's heart beats every two.
SWEEPS = "sweeps"  # Marked like a queue, and so only while beat runs too.


def mark_served(queues: Iterable[str]) -> None:
    with suppress(RedisError):  # The worker itself reports a lost broker.
        for queue in queues:
            redis().set(_mark(queue), 1, ex=MARK_SECONDS)


def check() -> dict[str, bool]:
    parts = {"database": False, "redis": False, "workers": False}
    with suppress(Error), connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        parts["database"] = True
    with suppress(RedisError):
        parts["workers"] = redis().exists(*map(_mark, [*Queue, SWEEPS])) == len(Queue) + 1
        parts["redis"] = True
    return parts


def _mark(queue: str) -> str:
    return f"{settings.REDIS_PREFIX}served:{queue}"
