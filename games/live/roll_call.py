"""Finding the sockets that have missed a push. One query answers all the pings of a moment."""

import asyncio
import logging
import time

from django.db import Error

from games.live import groups
from games.live.threads import in_thread
from games.table import versions

SECONDS = 0.25

logger = logging.getLogger(__name__)
_claims: dict[str, tuple[str, int, float]] = {}  # A game, its version and when, by channel.


def report(channel: str, game_id: str, version: int) -> None:
    """The channel is soon sent `game.missed`, unless this is its game's current version."""
    _claims[channel] = game_id, version, time.monotonic()


async def keep_calling() -> None:
    while True:
        await asyncio.sleep(SECONDS)
        if not (claims := _claims.copy()):
            continue
        _claims.clear()
        try:
            current = await in_thread(versions, {game_id for game_id, *_ in claims.values()})
        except Error as error:  # The pages will ping again.
            logger.warning("Cannot tell who has missed a push: %r", error)
            continue
        for channel, (game_id, claimed, at) in claims.items():
            if (version := current.get(game_id)) != claimed:
                event = {"type": "game.missed", "version": version, "asked_at": at}
                groups.layer().send_here(channel, event)
