"""Where sockets' queries run. Channels would use one thread, where a slow one stalls them all."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings

P = ParamSpec("P")
T = TypeVar("T")

_readers = ThreadPoolExecutor(settings.SOCKET_READERS, thread_name_prefix="reader")
_writers = ThreadPoolExecutor(settings.SOCKET_WRITERS, thread_name_prefix="writer")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    run = database_sync_to_async(function, thread_sensitive=False, executor=_readers)
    return await run(*args, **kwargs)


async def in_writing_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Commands have threads of their own, so a crowd that reconnects does not hold up a move."""
    run = database_sync_to_async(function, thread_sensitive=False, executor=_writers)
    return await run(*args, **kwargs)
