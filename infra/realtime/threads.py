"""Where sockets' queries run. Channels would use one thread, where a slow one stalls them all."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, Protocol, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings

from infra.realtime import turns

P = ParamSpec("P")
T = TypeVar("T")

_readers = ThreadPoolExecutor(settings.SOCKET_READERS, "reader")
# Apart, so that a crowd that reconnects does not hold up moves.
_writers = ThreadPoolExecutor(settings.SOCKET_WRITERS, "writer")


class Runner(Protocol):
    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T: ...


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def read() -> T:
        turns.give_way()
        return function(*args, **kwargs)

    return await _in(_readers, read)()


async def in_writing_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    with turns.going_first():
        return await _in(_writers, function)(*args, **kwargs)


def _in(threads: ThreadPoolExecutor, function: Callable[P, T]) -> Callable[P, Awaitable[T]]:
    return database_sync_to_async(function, thread_sensitive=False, executor=threads)
