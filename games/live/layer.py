"""channels_redis's PubSub layer, made to outlast a Redis that is down.

Its own refuses every new socket meanwhile, though play needs only the database. It also lets each
socket reconnect the one connection that another task is reading, which crashes either of them.
"""

import asyncio
import logging
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis.asyncio.client import PubSub

RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)


class _Shard(RedisSingleShardConnection):  # type: ignore[misc]
    """Sockets only note what they want. One task connects, and has Redis follow those notes."""

    def __init__(self, host: dict[str, Any], layer: Any) -> None:
        super().__init__(host, layer)
        self.connections = 0
        self.is_listening = False
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()

    async def subscribe(self, channel: str) -> None:
        self._subscribed_to.add(channel)
        self._note(channel)

    async def unsubscribe(self, channel: str) -> None:
        self._subscribed_to.discard(channel)
        self._note(channel)

    def _note(self, channel: str) -> None:
        self._changed.add(channel)
        self._has_changes.set()
        self._ensure_redis()
        self._ensure_receiver()

    async def _do_receiving(self) -> None:
        while True:
            try:
                await self._listen()
            except Exception as error:
                if self.is_listening:
                    logger.warning("Pushes are lost until Redis is back: %r", error)
            self.is_listening = False
            self._changed.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self) -> None:
        async with self._redis.pubsub(ignore_subscribe_messages=True) as pubsub:
            await pubsub.connect()
            self.connections += 1
            self.is_listening = True
            self._changed = set(self._subscribed_to)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send_changes(pubsub))
                while True:
                    self._receive_message(await pubsub.get_message(timeout=None))

    async def _send_changes(self, pubsub: PubSub) -> None:
        while True:
            self._has_changes.clear()
            wanted = self._changed & self._subscribed_to
            unwanted, self._changed = self._changed - wanted, set()
            if wanted:
                await pubsub.subscribe(*wanted)
            if unwanted:
                await pubsub.unsubscribe(*unwanted)
            await self._has_changes.wait()


class ChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    @property
    def epoch(self) -> int | None:
        """A number that stays the same for as long as every push is heard; None while none is."""
        shard = self._shard
        return shard.connections if shard.is_listening else None

    def send_here(self, channel: str, message: dict[str, Any]) -> None:
        """To a consumer of this process, if it is still there. This needs no Redis."""
        if queue := self._get_layer().channels.get(channel):
            queue.put_nowait(self.serialize(message))

    async def close_channel(self, channel: str) -> None:
        """The library forgets a channel only if its consumer ends while waiting on it."""
        self._get_layer().channels.pop(channel, None)
        await self._shard.unsubscribe(channel)

    @property
    def _shard(self) -> _Shard:
        shard: _Shard = self._get_layer()._shards[0]
        return shard

    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _Shard):
            layer._shards = [_Shard(shard.host, layer) for shard in layer._shards]
        return layer
