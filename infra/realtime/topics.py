"""A topic: one thing that a socket follows, such as a game. Each follower has an instance."""

import random
import time
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import AsyncExitStack
from typing import Any, Self, TypeVar

from django.core.exceptions import ObjectDoesNotExist

from infra.realtime import groups
from infra.realtime.base_socket import BaseSocket, SocketRefusal
from infra.realtime.layer import Message
from infra.realtime.threads import Runner, in_thread
from infra.refusals import RefusalError

T = TypeVar("T")

# Why a topic ends. For the one that a socket's path names, it is the socket's close code.
CLOSE_SIGNED_OUT = 4401
CLOSE_NOT_FOUND = 4404
CLOSE_BUSY = 1013


class Topic:
    """A socket calls its topics' methods one at a time, so none of them may linger.

    One that raises `ObjectDoesNotExist` ends its topic.
    """

    # The longest that it goes unchecked by `recovery`: while pushes arrive, and while they do not.
    trusted_seconds: float = 300
    deaf_seconds: float = 3
    can_wait = False  # Whether it is refused while the site is busy, as no player needs it.

    def __init__(self, socket: BaseSocket, name: str, **kwargs: Any) -> None:
        self.socket, self.name, self.kwargs = socket, name, kwargs
        self.request, self.language = socket.request, socket.language
        self.on_close = AsyncExitStack()
        self._groups: set[str] = set()
        self.state: Any = None  # As last sent.
        self.note_checked()

    async def open(self) -> None:
        """Join groups first and read afterwards, so that no change falls between the two."""
        await self.refresh()

    async def refresh(self) -> None:
        """Read how things stand, and send what has changed."""
        raise NotImplementedError

    async def hear(self, event: Message) -> None:
        """Something was pushed to one of its groups."""
        await self.refresh()

    async def obey(self, frame: str) -> None:
        await self.send_refusal(RefusalError(SocketRefusal.MALFORMED))

    async def answer_ping(self, version: int | None, *, hidden: bool) -> None:
        """A ping has named this topic, and has had its pong."""

    async def refresh_soon(self) -> None:
        """From outside its socket's task."""
        event = {"type": "topic.outdated", "topic": self.name}
        await groups.layer().send(self.socket.channel_name, event)

    @classmethod
    async def outdated(cls, topics: Collection[Self]) -> Iterable[Self]:
        """Those that need refreshing, for a class that can tell that more cheaply."""
        return topics

    def note_checked(self) -> None:
        # Spread out, since after a restart every socket opens at the same moment.
        self._checked_at, self._haste = time.monotonic(), random.uniform(0.75, 1)

    def is_due(self, now: float, hearing_since: float) -> bool:
        seconds = self.deaf_seconds if self._checked_at < hearing_since else self.trusted_seconds
        return now > self._checked_at + seconds * self._haste

    async def join(self, group: str) -> None:
        self._groups.add(group)
        await self.socket.join(group, self._on_push)

    async def leave(self, group: str) -> None:
        """It leaves them all when it ends."""
        self._groups.discard(group)
        await self.socket.leave(group, self._on_push)

    async def count_as(self, kind: str) -> None:
        """For the operator's metrics, which leave bots out."""
        if not getattr(self.request.user, "is_bot", False):
            await self.join(f"{kind}-socket.{self.socket.channel_name}.{id(self)}")

    async def query(self, work: Callable[[], T], run: Runner = in_thread) -> T:
        """One person's sockets take turns, so that many of them crowd no one else out."""
        async with self.socket.turn:
            return await run(work)

    async def send(self, kind: str, **fields: Any) -> None:
        await self.socket.send_message(kind, self.name, **fields)

    async def send_state(self, state: Any, *, again: bool = False) -> None:
        self.note_checked()
        if again or state != self.state:
            self.state = state
            await self.send("state", state=state)

    async def send_refusal(self, refusal: RefusalError, **fields: Any) -> None:
        await self.socket.send_refusal(refusal, self.name, **fields)

    async def end(self, code: int) -> None:
        await self.socket.end(self.name, code)

    async def run(self, call: Awaitable[None]) -> None:
        try:
            await call
        except ObjectDoesNotExist:
            await self.end(CLOSE_NOT_FOUND)

    async def close(self) -> None:
        for group in list(self._groups):
            await self.leave(group)
        await self.on_close.aclose()

    async def _on_push(self, event: Message) -> None:
        await self.run(self.hear(event))


def count(kind: str) -> int:
    """The topics that `count_as` this kind, in every web process."""
    return len(groups.occupied_under(f"{kind}-socket."))
