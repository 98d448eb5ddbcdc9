"""What the site's sockets have in common: who is on one, and where its queries run."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

import msgspec
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, QueryDict
from django.utils import translation

from accounts import limits
from accounts.refusals import RefusalError
from games.players import Player

P = ParamSpec("P")
T = TypeVar("T")

CLOSE_SIGNED_OUT = 4401
CLOSE_NOT_FOUND = 4404
CLOSE_TOO_FAST = 4429
# A socket lives in one process, so its count needs no Redis.
FRAMES_A_WINDOW, WINDOW_SECONDS = 200, 10

# Channels would run every socket's queries on one thread, where one slow query stalls them all.
_threads = ThreadPoolExecutor(settings.SOCKET_THREADS, thread_name_prefix="socket")


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    run = database_sync_to_async(function, thread_sensitive=False, executor=_threads)
    return await run(*args, **kwargs)


class PlayerSocket(AsyncWebsocketConsumer):
    _frames = 0
    _window_ends = 0.0
    _closed = False

    async def websocket_receive(self, message: Any) -> None:
        if self._closed:  # Frames that were already on their way.
            return
        if (now := time.monotonic()) > self._window_ends:
            self._frames, self._window_ends = 0, now + WINDOW_SECONDS
        self._frames += 1
        if self._frames <= FRAMES_A_WINDOW:
            await super().websocket_receive(message)
        else:
            await self.send_refusal(RefusalError(limits.Reason.TOO_FAST))
            await self.close(CLOSE_TOO_FAST)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        self._closed = True
        await super().close(code, reason)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own first queues on its one thread to tidy connections that we never open.
        await getattr(self, get_handler_name(message))(message)

    def identify(self) -> Player:
        """Who holds this socket's session now. A socket can outlive its sign-in."""
        request = HttpRequest()
        key = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        request.user = get_user(request)
        return Player.of(request)

    async def join(self, group: str) -> None:
        """Enter a group, which Channels leaves again when the socket closes."""
        self.groups = [*self.groups, group]
        await self.channel_layer.group_add(group, self.channel_name)

    async def send_message(self, kind: str, **fields: Any) -> None:
        if not self._closed:
            await self.send(msgspec.json.encode({"type": kind, **fields}).decode())

    async def send_refusal(self, refusal: RefusalError, **fields: Any) -> None:
        language = QueryDict(self.scope["query_string"]).get("lang")
        known = language in dict(settings.LANGUAGES)
        with translation.override(language if known else settings.LANGUAGE_CODE):
            message = str(refusal.reason.label)
        await self.send_message("error", code=refusal.reason.value, message=message, **fields)
