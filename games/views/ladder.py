"""The ladder of CPU opponents, and a player's progress up it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.models import Seat
from games.models.actors import Actor
from games.models.opponents import OPPONENTS
from games.services import guests
from games.standings.ladder import progress_of
from games.views.forms import CpuGameForm

UNFINISHED_SHOWN = 10


@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request)
    progress = progress_of(actor)
    unfinished = Seat.objects.held_by(actor).unfinished().with_opponents()
    at_stake = unfinished.filter(game__ladder_game__isnull=False, game__ladder_game__score=None)
    context = {
        "form": CpuGameForm(),
        "progress": progress,
        "days": guests.KEPT_FOR.days,
        "rungs": [(opponent, progress.wins[rung]) for rung, opponent in OPPONENTS.items()],
        "unfinished": at_stake[:UNFINISHED_SHOWN],
    }
    return render(request, "games/ladder/ladder.html", context)
