"""Collecting a web process's garbage with few long pauses, since a collection stops every move.

Python makes a full collection once enough objects have grown old, which under load is every
minute. It takes 0.3 s among 2,000 sockets, and finds little: they are freed without it.
"""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager

FULL_COLLECTION_SECONDS = 600
_NEVER = 2**31 - 1


def keep_collections_short() -> None:
    """Call it once the program is loaded, which collections then pass over."""
    gc.freeze()
    gc.set_threshold(400, 0, _NEVER)


@contextmanager
def put_off() -> Iterator[None]:
    """For work that leaves cycles behind. Collected while in use, they would count as old."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def keep_collecting() -> None:
    while True:
        await asyncio.sleep(FULL_COLLECTION_SECONDS)
        gc.collect()
