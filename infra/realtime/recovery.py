"""Refreshing the topics that may have missed a push.

A topic is checked often for as long as its last reading is older than a gap in the pushes, and
otherwise now and then, since a process may die between its commit and its push.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from infra.errors import DATABASE_AWAY
from infra.realtime import groups
from infra.realtime.topics import Topic

SECONDS, DEAF_SECONDS = 1, 0.25

logger = logging.getLogger(__name__)
_topics: dict[Topic, None] = {}  # In the order of their making, which is quicker to go through.
_checker: asyncio.Task[None] | None = None


@contextmanager
def looking_after(topic: Topic) -> Iterator[None]:
    global _checker  # noqa: PLW0603
    _topics[topic] = None
    if not _checker or _checker.done():
        _checker = asyncio.create_task(_keep_checking())
    try:
        yield
    finally:
        del _topics[topic]


async def _keep_checking() -> None:
    layer = groups.layer()
    while _topics:
        is_deaf = layer.hearing_since > time.monotonic()
        await asyncio.sleep(DEAF_SECONDS if is_deaf else SECONDS)
        now, since = time.monotonic(), layer.hearing_since
        await _check([topic for topic in _topics if topic.is_due(now, since)])


async def _check(topics: Iterable[Topic]) -> None:
    by_class = defaultdict(list)
    for topic in topics:
        topic.note_checked()
        by_class[type(topic)].append(topic)
    for cls, due in by_class.items():
        try:
            for topic in await cls.outdated(due):
                await topic.refresh_soon()
        except Exception as error:  # The other topics must still be looked after.
            if not isinstance(error, DATABASE_AWAY):
                logger.exception("Could not check %s", cls.__name__)
