"""Where pages and sockets' queries run. With Channels' one thread, a slow query would stall all."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from time import monotonic
from typing import ParamSpec, Protocol, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import close_old_connections

from infra.realtime import load, priority

P = ParamSpec("P")
T = TypeVar("T")

_readers = ThreadPoolExecutor(settings.SOCKET_READERS, "reader")
# Apart, so that a crowd that reconnects does not hold up moves.
_writers = ThreadPoolExecutor(settings.SOCKET_WRITERS, "writer")
# Pages go one at a time, so more than one of these is needed only while some of them hang.
_pages = ThreadPoolExecutor(100, "page")
_page_door = asyncio.Lock()


class Runner(Protocol):
    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T: ...


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    asked_at = monotonic()

    def read() -> T:
        priority.give_way()
        load.of_reads.note_begun(asked_at)
        return function(*args, **kwargs)

    return await _run(_readers, read)


async def in_writing_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def write() -> T:
        load.of_writes.note_begun(asked_at)
        return function(*args, **kwargs)

    with load.writing() as asked_at, priority.going_first():
        return await _run(_writers, write)


async def in_page_thread(work: Callable[[], T], address: str | None = None) -> T:
    """In the order of their coming, each when the last is done or has had its turn."""
    asked_at = monotonic()

    def answer() -> T:
        priority.give_way()
        load.of_reads.note_begun(asked_at, address)
        with priority.going_first():
            return work()

    async with _page_door:
        run = database_sync_to_async(answer, thread_sensitive=False, executor=_pages)
        page = asyncio.ensure_future(run())
        await asyncio.wait([page], timeout=priority.PAGE_TURN_SECONDS)
    return await page


def _run(threads: ThreadPoolExecutor, work: Callable[[], T]) -> asyncio.Future[T]:
    """As `asyncio.to_thread`. Unlike a page, a socket's query leaves nothing in its context."""

    def run() -> T:
        try:
            return work()
        finally:
            close_old_connections()

    return asyncio.get_running_loop().run_in_executor(threads, copy_context().run, run)
