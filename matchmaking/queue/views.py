"""Waiting for a random match."""

import math
from datetime import timedelta
from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.views.requests import SignedInRequest
from games.models import Game
from games.services.limits import PLAY_REQUESTS
from infra import parts
from infra.http import redirect_to_next, showing_refusals
from matchmaking.models import Seek
from matchmaking.presence.counts import Viewer
from matchmaking.presence.sockets import PeopleTopic
from matchmaking.queue import aborts, alerts
from matchmaking.queue import services as queue


@parts.with_parts
@login_required
@never_cache
@PLAY_REQUESTS.on_post
def random_match(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        with showing_refusals(request):
            queue.join(request.user)
            if not request.accepts("text/html"):  # A script, whose page hears of it by its socket.
                return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return redirect("random_match")
    # In this order, a match made between the two queries is still seen.
    seeking = Seek.objects.filter(user=request.user).exists()
    if game := Game.objects.timed_game_of(request.user.pk):
        return redirect(game)
    wait = 0 if seeking else aborts.wait_left(request.user.pk).total_seconds()
    context = {
        "seeking": seeking,
        "minutes_to_wait": math.ceil(wait / 60),
        "next_minute": timezone.now() + timedelta(seconds=wait % 60),
        "counts": SimpleLazyObject(
            lambda: PeopleTopic.current().counts(Viewer.read(request.user.pk))
        ),
    }
    return TemplateResponse(request, "matchmaking/random_match.html", context)


@login_required
@require_POST
def cancel_search(request: SignedInRequest) -> HttpResponse:
    queue.leave(request.user.pk)
    if not request.accepts("text/html"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    # The match may have been made just before.
    game = Game.objects.timed_game_of(request.user.pk)
    return redirect(game) if game else redirect_to_next(request, "home")


@login_required
@require_POST
@PLAY_REQUESTS.on_post
def switch_alert(request: SignedInRequest) -> HttpResponse:
    if request.POST.get("alert") == "off":
        alerts.switch_off(request.user.pk)
    else:
        with showing_refusals(request):
            alerts.switch_on(request.user)
    return redirect_to_next(request, "home")
