"""The sockets' routes, open only to the site's own pages."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import OriginValidator, WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import path

from games.live.consumers import GameConsumer
from matchmaking.consumers import SiteConsumer

CONSUMERS: dict[str, Any] = {
    "ws/games/<slug:game_id>/": GameConsumer,
    "ws/site/": SiteConsumer,
    "<path:unknown>": WebsocketDenier,
}
_routes: list[Any] = [path(route, consumer.as_asgi()) for route, consumer in CONSUMERS.items()]
_router = CookieMiddleware(URLRouter(_routes))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    """Outside production the site has no one address, so its origin is the one that was asked."""
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    await OriginValidator(_router, [settings.PUBLIC_ORIGIN or f"http://{host}"])(
        scope, receive, send
    )
