"""Django's ASGI handler, with the whole of a request in one of a few lasting threads.

The stock one starts a thread and opens a database connection for each request, and crosses to the
event loop and back several times.
"""

from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from infra.realtime.threads import in_page_thread


class PageHandler(ASGIHandler):
    """A request that has arrived whole runs to its end, even if its sender has gone."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await in_page_thread(self._answer, scope, body)
        await self.send_response(response, send)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=scope)
        request, response = self.create_request(scope, body)
        if request:
            response = self.get_response(request)
        assert response is not None
        response.close()  # It sends `request_finished`, which belongs in this thread.
        return response
