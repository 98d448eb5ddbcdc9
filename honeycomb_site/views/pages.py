"""The home page, the rules and the privacy page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from cpu.engine.first_moves import DISTINCT_FIRST_MOVES, FIRST_MOVES
from cpu.verdicts import Verdict
from games.choices import ONLINE_MODES
from games.models import Seat
from games.players import Player
from games.rules import Result, Side

OFFLINE_GAMES_SHOWN = 3


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.held_by(Player.of(request)).unfinished().with_opponents()
    # Someone is waiting in each online game, so all of those are listed.
    online = seats.filter(mode__in=ONLINE_MODES)
    offline = seats.exclude(mode__in=ONLINE_MODES)[:OFFLINE_GAMES_SHOWN]
    return render(request, "home.html", {"unfinished": [*online, *offline]})


def rules(request: HttpRequest) -> HttpResponse:
    winning = [name for name, result in DISTINCT_FIRST_MOVES.items() if result is Result.BLUE]
    context = {
        "first_moves": {
            cell: Verdict.of(result, Side.BLUE).value for cell, result in FIRST_MOVES.items()
        },
        "winning": ", ".join(winning),
    }
    return render(request, "rules.html", context)


def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy.html", {"contact": settings.CONTACT})
