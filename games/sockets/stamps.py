"""Stamping that the site serves, for as long as every web process can store its moves."""

import asyncio
import logging
import time

from django.db import Error

from games.models import site_clock
from games.services import announcements, outages
from games.sockets.announcement import tell_followers
from infra.errors import database_is_away
from infra.realtime import groups, quiet
from infra.realtime.threads import in_writing_thread

LATE_SECONDS = 2
_WEB_PROCESSES = "web-processes"

logger = logging.getLogger(__name__)
_stamping_since: float | None = None


async def keep_stamping() -> None:
    """In the threads that write moves, so that whatever holds those up counts as an outage."""
    was_away = may_rest = False
    announced = announcements.shown()
    while True:
        rested, may_rest = may_rest, False
        await (quiet.sleep if rested else asyncio.sleep)(outages.INTERVAL.total_seconds())
        try:
            may_rest = await _stamp(rested=rested)
        except Error as error:
            if not database_is_away(error):
                raise
            if not was_away:
                logger.warning("The database is lost: %s", str(error).strip())
            was_away = True
        else:
            if was_away:
                logger.warning("The database is back.")
            was_away = False
        if announced != (announced := announcements.shown()):
            tell_followers()


def is_stuck() -> bool:
    """Whether this process can write nothing, as opposed to one game being locked."""
    return _stamping_since is not None and time.monotonic() - _stamping_since > LATE_SECONDS


def hold_back() -> None:
    """In every web process, or a healthy one would hide that this one stores no moves."""
    outages.note_failed_write()
    groups.push_now(_WEB_PROCESSES, {"type": "write.failed"})


async def keep_hearing_of_failures() -> None:
    layer = groups.layer()
    channel = await layer.new_channel()
    try:
        await layer.group_add(_WEB_PROCESSES, channel)
        while True:
            await layer.receive(channel)
            outages.note_failed_write()
    finally:
        await layer.group_discard(_WEB_PROCESSES, channel)
        layer.close_channel(channel)


async def _stamp(*, rested: bool) -> bool:
    """Says whether the next stamp can wait."""

    def stamp() -> bool:
        outages.record_alive(rested=rested)
        announcements.refresh_shown()
        return quiet.is_quiet() and not outages.seconds_count(site_clock.now())

    global _stamping_since  # noqa: PLW0603
    _stamping_since = time.monotonic()
    try:
        return await in_writing_thread(stamp)
    finally:
        _stamping_since = None
