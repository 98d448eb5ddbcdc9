"""A guest's games, the rules and the privacy page."""

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.models import Seat
from games.models.actors import Actor
from games.services import guests
from games.views.standings import GAMES_A_PAGE
from honeycomb_site.ops import backup_folder
from infra.http import page_of


@never_cache
def your_games(request: HttpRequest) -> HttpResponse:
    """A guest has no profile to list them."""
    if request.user.is_authenticated:
        return redirect(request.user)
    seats = Seat.objects.held_by(Actor.of(request))
    newest = seats.order_by(F("ended_at").desc(nulls_first=True), "-game__turn_began_at", "-pk")
    page = page_of(request, newest, GAMES_A_PAGE)
    return render(request, "site/your_games.html", {"page": page, "days": guests.KEPT_FOR.days})


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "site/rules.html")


def privacy(request: HttpRequest) -> HttpResponse:
    context = {"contact": settings.CONTACT, "backup_days": backup_folder.KEPT_FOR.days}
    return render(request, "site/privacy.html", context)
