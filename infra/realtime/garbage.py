"""Collecting a web process's garbage without long pauses, since a collection stops every move.

Python makes a full collection once enough objects have grown old, though sockets' old objects are
nearly all freed without one. Among 2,000 sockets it takes 0.3 s, so here it waits for real growth.
"""

import asyncio
import gc
import sys

CHECK_SECONDS = 5
MOST_GROWTH = 1.1
_NEVER = 2**31 - 1


def keep_collections_short() -> None:
    """Call it once the program is loaded, which collections then pass over."""
    gc.freeze()
    gc.set_threshold(400, 0, _NEVER)


async def keep_collecting() -> None:
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        least = min(least, blocks := sys.getallocatedblocks())
        if blocks > least * MOST_GROWTH:
            gc.collect()
            least = sys.getallocatedblocks()
