"""Turning away what can wait while the site is busy, so that games under way go on."""

import random
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from infra.realtime import load

# Spread out, so that those who were turned away together do not come back together.
RETRY_SECONDS = (5, 10)
# The only pages that are served: those of whoever plays or waits to, and the operator's.
NEEDED_PAGES = {
    *["game", "game_frame", "next_game", "plan"],
    *["arena", "arena_wall", "random_match", "room", "bot_challenge"],
    *["account_login", "google_callback", "socialaccount_signup", "renew_session"],
    *["catalogue", "manifest", "service_worker", "offline_copy"],
    *["web_push_subscription", "standing_web_pushes"],
    *["healthz", "metrics"],
}
# The only forms that are refused: those that lead to a new game, or to work for the engine.
NEW_WORK = {
    *["new_cpu_game", "new_local_game", "random_match", "rooms", "join_room", "challenge_bot"],
    *["challenges", "accept_challenge", "join_arena", "review"],
}


class OverloadMiddleware(MiddlewareMixin):
    """It and the middleware before it must not query, since they may run in the event loop."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not (getattr(request, "is_turned_away", False) or must_wait(request)):
            return None
        seconds = random.randint(*RETRY_SECONDS)
        response = HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)
        response["Retry-After"] = seconds
        if request.accepts("text/html"):
            # Without the request, for which every page's frame would be read and drawn.
            fields = list(request.POST.lists())
            response.content = render_to_string("errors/busy.html", {"fields": fields})
        if request.method != "POST":
            response["Refresh"] = seconds
        return response


def must_wait(request: HttpRequest) -> bool:
    if not load.is_busy():
        return False
    try:
        name = resolve(request.path_info).view_name
    except Resolver404:
        name = ""
    if request.method == "POST":
        return name in NEW_WORK
    return name not in NEEDED_PAGES and not name.startswith("admin:")
