"""Groups of sockets: their names, pushing to them, and telling whether anyone is in one."""

import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any, cast

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError
from redis import TimeoutError as RedisTimeoutError

from games.live.layer import ChannelLayer

REST_SECONDS = 10


def game(game_id: str) -> str:
    return f"game.{game_id}"


def seat(game_id: str, user_id: int | None) -> str:
    """One player's sockets on one game."""
    return f"seat.{game_id}.{user_id}"


def user(user_id: int) -> str:
    """One player's site-wide sockets."""
    return f"user.{user_id}"


def push(group: str, message: dict[str, Any]) -> None:
    """Send after commit. If Redis is down, the next heartbeat heals every client."""

    transaction.on_commit(lambda: _publisher.publish(group, message), robust=True)


def occupied(groups: Iterable[str]) -> set[str]:
    """Those of the groups that have an open socket in any web process.

    The channel layer keeps a Redis subscription for each, so there is no list of its own to
    expire when a process dies or to rebuild when Redis restarts.
    """
    by_channel = {_channel(group): group for group in groups}
    if not by_channel:
        return set()
    counts = cast(list[tuple[str, int]], redis().pubsub_numsub(*by_channel))
    return {by_channel[channel] for channel, count in counts if count}


def layer() -> ChannelLayer:
    return cast(ChannelLayer, get_channel_layer())


@cache
def redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, decode_responses=True, socket_timeout=2)


def _channel(group: str) -> str:
    return f"{settings.REDIS_PREFIX}__group__{group}"


class _Publisher:
    """`group_send` would wait on the event loop, or in a worker start one for every push."""

    _resting_until = 0.0

    def publish(self, group: str, message: dict[str, Any]) -> None:
        if time.monotonic() < self._resting_until:
            return
        with suppress(RedisError):
            try:
                redis().publish(_channel(group), layer().serialize(message))
            except RedisTimeoutError:  # A Redis that hangs must not hold up every move.
                self._resting_until = time.monotonic() + REST_SECONDS


_publisher = _Publisher()
