"""The web process's lifespan: while it serves, it keeps the site's pulse."""

import asyncio
import logging
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from django.db import Error

from games.live.sockets import in_thread
from games.services import uptime

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    # Before the first request, so that no move is judged by a deadline from before an outage.
    await in_thread(uptime.pulse, starting=True)
    beating = asyncio.create_task(_beat())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    beating.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _beat() -> None:
    while True:
        await asyncio.sleep(uptime.INTERVAL.total_seconds())
        try:
            await in_thread(uptime.pulse)
        except Error:
            logger.exception("The database did not take the pulse")
