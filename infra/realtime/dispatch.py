"""Handing a consumer its frames and pushes, one at a time.

Channels starts a task for each message. Every turn of the event loop that this adds takes Python's
lock from the thread that stores moves, which costs about 3% of the peak in `bench.load moves`.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from channels.exceptions import StopConsumer

from infra.realtime.layer import Message

Source = Callable[[], Awaitable[Message]]


async def dispatch_in_turn(
    frames: Source, pushes: Source, dispatch: Callable[[Message], Awaitable[None]]
) -> None:
    """Until a frame stops the consumer, or anything fails."""
    turn = asyncio.Lock()

    async def follow(source: Source) -> None:
        while True:
            message = await source()
            await turn.acquire()
            await dispatch(message)
            turn.release()  # Not after an exception, since nothing more may be dispatched then.

    async with asyncio.TaskGroup() as tasks:
        pushing = tasks.create_task(follow(pushes))
        with suppress(StopConsumer):
            await follow(frames)  # In the caller's task, whose context a crash is logged with.
        pushing.cancel()
