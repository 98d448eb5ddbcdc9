"""channels_redis's PubSub layer, made to outlast a Redis that is down.

Its own would refuse every new socket meanwhile, though play needs only the database. It would also
subscribe again for sockets that closed meanwhile, whose players would then seem present for good.
"""

from contextlib import suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis import RedisError


class _Shard(RedisSingleShardConnection):  # type: ignore[misc]
    async def subscribe(self, channel: str) -> None:
        with suppress(RedisError):  # `resubscribe` tries again.
            await super().subscribe(channel)

    async def unsubscribe(self, channel: str) -> None:
        async with self._lock:
            if channel in self._subscribed_to:
                with suppress(RedisError):
                    await self._pubsub.unsubscribe(channel)
                self._subscribed_to.remove(channel)
                # redis-py forgets a channel only when the server confirms, which a dead one cannot.
                self._pubsub.channels.pop(channel.encode(), None)


class ChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _Shard):
            layer._shards = [_Shard(shard.host, layer) for shard in layer._shards]
        return layer

    async def resubscribe(self) -> None:
        """Subscribe to the groups that were joined while Redis was down."""
        layer = self._get_layer()
        [shard] = layer._shards
        for group in layer.groups.keys() - shard._subscribed_to:
            if group in layer.groups:
                await shard.subscribe(group)
