"""The yardstick: a stock Channels consumer that stores and broadcasts a move, unchecked."""

from typing import Any

import django

django.setup()

from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncJsonWebsocketConsumer  # noqa: E402
from channels.routing import URLRouter  # noqa: E402
from django.db import transaction  # noqa: E402
from django.urls import path  # noqa: E402

from games.models import Game, Move  # noqa: E402


class Consumer(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        self.groups = [f"baseline.{self.game_id}"]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.moved({"state": {"version": 0}})

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        state = {"version": await self._store(content["cell"]), "moves": [content["cell"]]}
        await self.channel_layer.group_send(self.groups[0], {"type": "moved", "state": state})

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send_json({"type": "state", "state": event["state"]})

    @database_sync_to_async
    @transaction.atomic
    def _store(self, cell: str) -> int:
        game = Game.objects.select_for_update().get(pk=self.game_id)
        game.version += 1
        Move.objects.create(game=game, ply=game.version, cell=cell)
        game.save(update_fields=["version"])
        return game.version


_consumer: Any = Consumer.as_asgi()
_routes: list[Any] = [path("ws/games/<slug:game_id>/", _consumer)]
application = URLRouter(_routes)
