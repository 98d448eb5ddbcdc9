"""Games as files: records and pictures."""

from collections.abc import AsyncIterator

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import etag

from accounts.http import SignedInRequest, saved_as
from games import picture
from games.models import Game
from games.records.writer import write_game
from games.table import Table

TEXT = "text/plain; charset=utf-8"
GAMES_A_QUERY = 200


@never_cache
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    return HttpResponse(write_game(game), TEXT, headers=saved_as(f"honeycomb-{game.pk}.txt"))


@login_required
def own_records(request: SignedInRequest) -> StreamingHttpResponse:
    stream = _records(Game.objects.played_by(request.user.pk).for_records())
    return StreamingHttpResponse(stream, TEXT, headers=saved_as("honeycomb-games.txt"))


@etag(lambda request, game_id: str(get_object_or_404(Game, pk=game_id).play_version))
def board_picture(request: HttpRequest, game_id: str) -> HttpResponse:
    return HttpResponse(picture.png(Table.read(game_id).position), "image/png")


async def _records(games: QuerySet[Game]) -> AsyncIterator[str]:
    """Asynchronous, or Django would gather the whole stream before it sent any."""
    async for game in games.aiterator(chunk_size=GAMES_A_QUERY):
        yield write_game(game)
