"""Making full garbage collections only when memory has grown, since one stops every move.

Whatever a socket waits for lives long enough to grow old. Python goes by how many objects have, so
under load it would go through them all every ten seconds, for a second or so, and find little.
"""

import asyncio
import gc
import sys

GROWTH = 4 / 3
LOOK_SECONDS = 20
_NEVER = 2**31 - 1


async def keep_collecting() -> None:
    usual, least = gc.get_threshold(), sys.getallocatedblocks()
    gc.set_threshold(usual[0], 4, _NEVER)  # The middle generation too, in shorter pauses.
    try:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            least = min(least, blocks := sys.getallocatedblocks())
            if blocks > least * GROWTH:
                gc.collect()
                least = sys.getallocatedblocks()
    finally:
        gc.set_threshold(*usual)
