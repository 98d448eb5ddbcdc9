"""The web process's lifespan: the loops that run for as long as it serves."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from django.core.cache import cache

from games.services import announcements, outages
from games.sockets import stamps
from infra import metrics
from infra.parts.subjects import outdate_all
from infra.realtime import garbage, quiet
from infra.realtime.threads import in_writing_thread

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    # Before the first request, so that no move is judged by a deadline from before an outage.
    await in_writing_thread(outages.record_alive, starting=True)
    await in_writing_thread(announcements.refresh_shown)
    outdate_all()  # The last one may have been killed between a commit and its push.
    # Apart, so that a Redis that hangs does not pass for an outage of the site.
    loops = [
        asyncio.create_task(_keep_going(loop))
        for loop in (
            stamps.keep_stamping,
            stamps.keep_hearing_of_failures,
            _keep_cache_in_time,
            _keep_flushing_metrics,
            garbage.keep_collecting,
        )
    ]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for loop in loops:
        loop.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _keep_going(loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await loop()
        except Exception:
            logger.exception("%s failed, and starts again", loop.__name__)


async def _keep_cache_in_time() -> None:
    """What it holds expires by this machine's clock, and would outlast a step back."""
    while True:
        lead = time.time() - time.monotonic()
        await quiet.sleep(1)
        if time.time() - time.monotonic() < lead - 1:
            cache.clear()


async def _keep_flushing_metrics() -> None:
    while True:
        await quiet.sleep(1)
        if metrics.has_unsent():
            await asyncio.to_thread(metrics.flush)
