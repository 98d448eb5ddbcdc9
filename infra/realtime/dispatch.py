"""Handing a consumer its frames and pushes, one at a time.

Channels starts a task for each message. Every turn of the event loop that this adds takes Python's
lock from the thread that stores moves, which costs about 3% of the peak in `bench.load moves`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from channels.exceptions import StopConsumer

from infra.realtime.layer import Message

Source = Callable[[], Awaitable[Message]]


async def dispatch_in_turn(
    sources: Iterable[Source], dispatch: Callable[[Message], Awaitable[None]]
) -> None:
    """Until the consumer stops or fails."""
    turn = asyncio.Lock()

    async def follow(source: Source) -> None:
        while True:
            message = await source()
            await turn.acquire()
            await dispatch(message)
            turn.release()  # Not after an exception, since nothing more may be dispatched then.

    tasks = [asyncio.create_task(follow(source)) for source in sources]
    try:
        with suppress(StopConsumer):
            await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
