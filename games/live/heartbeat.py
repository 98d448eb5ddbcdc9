"""The web process's lifespan: while it serves, it keeps the pulse and its subscriptions."""

import asyncio
import logging
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from channels.layers import get_channel_layer
from django.db import Error

from games.live.layer import ChannelLayer
from games.live.sockets import in_thread
from games.services import uptime

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    # Before the first request, so that no move is judged by a deadline from before an outage.
    await in_thread(uptime.pulse, starting=True)
    loops = [asyncio.create_task(loop()) for loop in (_beat, _stay_subscribed)]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for loop in loops:
        loop.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _beat() -> None:
    while True:
        await asyncio.sleep(uptime.INTERVAL.total_seconds())
        try:
            await in_thread(uptime.pulse)
        except Error:
            logger.exception("The database did not take the pulse")


async def _stay_subscribed() -> None:
    layer = get_channel_layer()
    while isinstance(layer, ChannelLayer):
        await asyncio.sleep(uptime.INTERVAL.total_seconds())
        await layer.resubscribe()
