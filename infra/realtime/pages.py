"""Django's ASGI handler, with the whole of a request in one of a few lasting threads.

The stock one starts a thread and opens a database connection for each request, and crosses to the
event loop and back several times.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing, suppress
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from infra.realtime.threads import in_page_thread


class PageHandler(ASGIHandler):
    """A request that has arrived whole runs to its end, even if its sender has gone."""

    def __init__(self, must_wait: Callable[[HttpRequest], bool]) -> None:
        """A request that `must_wait` is marked `is_turned_away`, for a middleware to refuse."""
        self._must_wait = must_wait
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address, _port = scope.get("client") or (None, None)
        with (
            suppress(RequestAborted),
            await self.read_body(receive) as body,
            closing(await self._answer(scope, body, address)) as response,
        ):
            if isinstance(response, StreamingHttpResponse) and not response.is_async:
                pieces = iter(() if scope["method"] == "HEAD" else response)
                response.streaming_content = _in_turns(pieces, receive, address)
            await self.send_response(response, send)

    async def _answer(self, scope: Any, body: IO[bytes], address: str | None) -> HttpResponseBase:
        request, unreadable = self.create_request(scope, body)
        if not request:
            assert unreadable is not None
            return unreadable
        if self._must_wait(request):
            # Not in the line of pages, which those who try again would keep long for ever.
            request.is_turned_away = True  # type: ignore[attr-defined]
            return self.get_response(request)

        def respond() -> HttpResponseBase:
            signals.request_started.send(type(self), scope=scope)
            return self.get_response(request)

        return await in_page_thread(respond, address)


async def _in_turns(
    pieces: Iterator[bytes], receive: Any, address: str | None
) -> AsyncIterator[bytes]:
    """Each piece is made as a page is, once the reader has room for it. Django would list them all.

    Between two pieces a download holds no thread, turn or database connection.
    """
    gone = asyncio.ensure_future(receive())  # After the body, only a disconnection can come.
    try:
        while (piece := await in_page_thread(lambda: next(pieces, None), address)) is not None:
            yield piece
            if gone.done():
                raise RequestAborted
    finally:
        gone.cancel()
