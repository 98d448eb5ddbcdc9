"""Profiles and the leaderboard."""

from django.core.paginator import Page
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts import friends
from accounts.models import User
from games.archive.filters import HistoryFilter
from games.archive.rivals import rivalry_of
from games.levels import Level
from games.models import Seat
from games.models.actors import Actor
from games.models.choices import LEVELS
from games.standings import ladder, statistics
from games.standings.charts import line_chart
from games.standings.movers import movers
from games.standings.rankings import PLACES_A_PAGE, RatingRanking
from infra.database import planned_afresh
from infra.http import page_of, page_of_keys

GAMES_A_PAGE = 20
GAMES_IN_CHART = 200


@planned_afresh()
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    if not player.is_active:
        return render(request, "games/deactivated.html", {"player": player})
    viewer = request.user
    seats = Seat.objects.held_by(Actor(player.pk)).played().with_opponents()
    if viewer != player:
        seats = seats.public()
    filters = HistoryFilter.of(request)
    unfinished = seats.unfinished().order_by("-game__turn_began_at", "-pk")
    wins = ladder.wins_by_level(Actor(player.pk))
    context = {
        "player": player,
        "bots": player.bots.filter(is_active=True).order_by("pk"),
        "rank": player.is_ranked and RatingRanking(bots=player.is_bot).place_of(player),
        "chart": line_chart(statistics.rating_history(player, GAMES_IN_CHART)),
        "cpu_wins": {LEVELS[level]: wins[level] for level in Level if wins[level]},
        "results": statistics.results_of(player),
        "relation": friends.relation(viewer, player) if viewer.is_authenticated else None,
        "rivalry": rivalry_of(viewer, player) if viewer.is_authenticated else None,
        "unfinished": page_of(request, unfinished, GAMES_A_PAGE, name="unfinished"),
        "can_download": viewer == player and seats.exists(),
        "has_bookmarks": viewer == player and player.bookmarks.exists(),
        "filters": filters,
        "page": _history(request, player, filters),
    }
    return render(request, "games/profile.html", context)


def _history(request: HttpRequest, player: User, filters: HistoryFilter) -> Page[Seat]:
    seats = filters.history_of(player)
    if not filters.has_changed():
        return page_of(request, seats, GAMES_A_PAGE)
    keys = list(seats.values_list("pk", flat=True))
    return page_of_keys(request, keys, Seat.objects.history(), GAMES_A_PAGE)


def leaderboard(request: HttpRequest) -> HttpResponse:
    viewer = request.user if request.user.is_authenticated else None
    circle = None
    if viewer and "friends" in request.GET:
        circle = [viewer.pk, *User.objects.friends_of(viewer).values_list("pk", flat=True)]
    ranked = RatingRanking(circle)
    page = ranked.page(request.GET.get("page"))
    context = {
        "friends_only": circle is not None,
        "page": page,
        "places": statistics.with_rises(statistics.rating_places(ranked, page, viewer), circle),
        "trends": movers(circle),
        "unranked": viewer if viewer and not viewer.is_ranked else None,
        "has_ranked_bots": User.objects.ranked(bots=True).exists(),
        "cpu_places": statistics.cpu_places(circle, viewer, PLACES_A_PAGE),
        "levels": list(LEVELS.values())[::-1],
    }
    return render(request, "games/leaderboard.html", context)
