"""Games as files: records and pictures."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import etag

from accounts.limits import DATA_DOWNLOADS
from accounts.models import User
from accounts.views.requests import SignedInRequest
from games.archive.filters import HistoryFilter
from games.models import Game, Seat
from games.models.actors import Actor
from games.models.loaded_game import LoadedGame
from games.records.writer import write_game, write_games
from games.rendering import picture
from games.rules import Position
from games.services.limits import HISTORY_DOWNLOADS, PICTURES
from infra.database import planned_afresh
from infra.http import saved_as, streamed_file

TEXT = "text/plain; charset=utf-8"


@never_cache
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id)
    return HttpResponse(write_game(game), TEXT, headers=saved_as(f"honeycomb-{game.pk}.txt"))


@login_required
@never_cache
def own_records(request: SignedInRequest) -> HttpResponseBase:
    seats = Seat.objects.held_by(Actor(request.user.pk))
    if not seats.exists():
        messages.info(request, _("You have no games to download yet."))
        return redirect(request.user)
    DATA_DOWNLOADS.spend(request)
    records = write_games(seats.values_list("game", flat=True))
    return streamed_file(records, TEXT, "honeycomb-games.txt")


@never_cache
@planned_afresh()
def player_records(request: HttpRequest, name: str) -> HttpResponseBase:
    """The games that the profile lists under the same filters."""
    player = get_object_or_404(User.objects.named(name), is_active=True)
    filters = HistoryFilter.of(request)
    seats = filters.history_of(player)
    if filters.errors or not seats.exists():  # The profile says why there is nothing to download.
        return redirect(reverse("profile", args=[name], query=request.GET, fragment="history"))
    HISTORY_DOWNLOADS.spend(request)
    records = write_games(seats.order_by("pk").values_list("game", flat=True))
    return streamed_file(records, TEXT, f"honeycomb-{player.name}.txt")


@cache_control(no_cache=True)
@etag(lambda request, game_id: str(get_object_or_404(Game, pk=game_id).play_version))
def board_picture(request: HttpRequest, game_id: str) -> HttpResponse:
    return picture_response(request, LoadedGame.read(game_id).position)


def picture_response(request: HttpRequest, position: Position) -> HttpResponse:
    """Only drawing counts against the limit, so a link that many people share keeps its picture."""
    key = f"picture:{position.notation}"
    if not (png := cache.get(key)):
        PICTURES.spend(request)
        cache.set(key, png := picture.png(position), timeout=None)
    return HttpResponse(png, "image/png")
