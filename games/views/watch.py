"""The page of live games."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache

from games.sockets.watch import WatchTopic
from games.standings.replays import replays
from infra import parts

REPLAYS_SHOWN = 4


@parts.with_parts
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    live = SimpleLazyObject(WatchTopic.current)
    context = {"live": live, "replays": replays_in_place_of(live, request)}
    return TemplateResponse(request, "games/watch.html", context)


def replays_in_place_of(live: Any, request: HttpRequest) -> SimpleLazyObject:
    """A page asks for the part as the last timed game ends, which this process may not yet know."""
    return SimpleLazyObject(
        lambda: (
            replays(request.user.pk, REPLAYS_SHOWN)
            if parts.is_fetch(request) or not live["playing"]
            else []
        )
    )
