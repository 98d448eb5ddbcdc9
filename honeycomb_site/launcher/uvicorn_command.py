"""uvicorn's command. Its own looks for a signal ten times a second: a quarter of an idle site."""

import asyncio
from contextlib import suppress
from typing import Any

import uvicorn

_handle_exit = uvicorn.Server.handle_exit
_signalled = asyncio.Event()


async def main_loop(self: uvicorn.Server) -> None:
    while not await self.on_tick(0):  # It also renews the header `Date`.
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await _signalled.wait()


def handle_exit(self: uvicorn.Server, *signal: Any) -> None:
    _handle_exit(self, *signal)
    asyncio.get_running_loop().call_soon_threadsafe(_signalled.set)


if __name__ == "__main__":
    uvicorn.Server.main_loop = main_loop  # type: ignore[method-assign]
    uvicorn.Server.handle_exit = handle_exit  # type: ignore[method-assign,assignment]
    uvicorn.main()
