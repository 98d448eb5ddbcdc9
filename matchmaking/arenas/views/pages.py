"""The list of arenas, an arena's own page, its form, and its view for a projector."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.views.requests import SignedInRequest
from games.models import Seat
from games.services.limits import PLAY_REQUESTS
from games.standings import live_games
from infra import parts, submissions
from infra.http import page_of, share_link, showing_refusals
from infra.limits import Limit
from infra.qr import qr_code
from matchmaking.arenas import matches, organising
from matchmaking.arenas.sockets import ArenaTopic
from matchmaking.arenas.standings import crosstable, standings
from matchmaking.arenas.views.forms import ArenaChangeForm, ArenaForm
from matchmaking.models import Arena, Entry

NEW_ARENAS = Limit("arenas", 10, minutes=24 * 60)
MOST_LISTED = 50
PLACES_A_PAGE, PLACES_ON_THE_WALL = 25, 10
FETCHES_A_SECOND = 10  # Of a crowded arena's standings, by all its players together.


@parts.with_parts
@never_cache
def arenas(request: HttpRequest) -> HttpResponse:
    user, posted = request.user, request.method == "POST"
    if posted and not user.is_authenticated:
        return redirect_to_login(request.path)
    form = ArenaForm(user, request.POST if posted else None) if user.is_authenticated else None
    if form and form.is_valid():
        with showing_refusals(request):
            NEW_ARENAS.require(request)
            created = organising.create(
                form.organiser, submissions.key_of(request), **form.cleaned_data
            )
            NEW_ARENAS.spend(request)
            return redirect(created)
    own = Arena.objects.visible().of(user.pk).order_by("finished", "-starts_at")
    context = {
        "form": form,
        "listed": Arena.objects.listed().open_to(user.pk)[:MOST_LISTED],
        "own": own[:MOST_LISTED],
    }
    return TemplateResponse(request, "matchmaking/arenas/list.html", context)


@parts.with_parts
@never_cache
def arena(request: HttpRequest, arena_id: str) -> HttpResponse:
    found = get_object_or_404(Arena.objects.visible().select_related("organiser"), pk=arena_id)
    user, context = request.user, _shown_to_all(request, found)
    rows = context["standings"]
    page: Any = SimpleLazyObject(lambda: page_of(request, rows, PLACES_A_PAGE))
    own = cache(lambda: next((row for row in rows if user.pk and row.user_id == user.pk), None))
    context |= {
        "page": page,
        "own": own,
        "rows": lambda: [*page, *([own()] if own() and own() not in page else [])],
    }
    if found.finished:
        context["crosstable"] = crosstable(list(page), rows)
        coming = Arena.objects.unfinished().open_to(user.pk)
        context["next_week"] = coming.filter(series=found.series).first()
    elif found.organiser == user:
        removed = _kept_out(found).filter(user__is_active=True).select_related("user")
        context |= {"organises": True, "removed": removed.order_by("-pk")}
    if user.is_authenticated:
        context["you"] = SimpleLazyObject(lambda: _shown_to_member(found, user))
    return _page(request, "matchmaking/arenas/arena.html", context)


@login_required
@never_cache
@PLAY_REQUESTS.on_post
def change(request: SignedInRequest, arena_id: str) -> HttpResponse:
    found = get_object_or_404(Arena.objects.visible(), pk=arena_id)
    form = ArenaChangeForm(found, request.user, request.POST if request.method == "POST" else None)
    with showing_refusals(request):
        organising.require_changeable(found, request.user)
        if not form.is_valid():
            return render(request, "matchmaking/arenas/change.html", {"arena": found, "form": form})
        organising.change(found.pk, request.user, **form.cleaned_data)
    return redirect(found)


@parts.with_parts
@never_cache
def wall(request: HttpRequest, arena_id: str) -> HttpResponse:
    found = get_object_or_404(Arena.objects.visible(), pk=arena_id)
    context = _shown_to_all(request, found)
    # Drawn as for a guest, so that it shows no one's notices and is not led off to their game.
    context |= {"rows": lambda: context["standings"][:PLACES_ON_THE_WALL], "user": AnonymousUser()}
    return _page(request, "matchmaking/arenas/wall.html", context)


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    if context["arena"].finished and parts.is_fetch(request):
        return parts.page_outdated()  # The results are laid out in another way.
    return TemplateResponse(request, template, context)


def _shown_to_all(request: HttpRequest, arena: Arena) -> dict[str, Any]:
    link = share_link(request, arena.get_absolute_url())
    rows: Any = SimpleLazyObject(lambda: standings(arena))
    return {
        "arena": arena,
        "standings": rows,
        "pace": lambda: len(rows) // FETCHES_A_SECOND,
        "podium": SimpleLazyObject(lambda: [row for row in rows[:3] if row.games]),
        "live": SimpleLazyObject(lambda: ArenaTopic.current(arena_id=arena.pk)),
        "link": link,
        "qr_code": SimpleLazyObject(lambda: qr_code(link)),
    }


def _kept_out(arena: Arena) -> QuerySet[Entry]:
    return Entry.objects.kept_out().filter(arena__series=arena.series)


def _shown_to_member(arena: Arena, user: User) -> dict[str, Any]:
    """It changes as a game of one of the `players` begins or ends."""
    kept_out = _kept_out(arena).filter(user=user).exists()
    context: dict[str, Any] = {"kept_out": kept_out, "players": [user.pk]}
    if entry := arena.entries.filter(user=user).first():
        seat = Seat.objects.filter(user=user, game__pairing__arena=arena).order_by("pk").last()
        must_rest = entry.aborts and entry.rests_until > timezone.now()
        context |= {"entry": entry, "seat": seat, "must_rest": must_rest}
        waits = not (entry.paused or entry.removed or must_rest or (seat and not seat.ended_at))
        if waits and arena.status == "running":
            if game := matches.awaited_game(entry):
                [context["awaited"]] = live_games.summaries([game.pk])
                context["players"] += game.seats.values_list("user", flat=True)
            else:
                context["awaited_start"] = arena
    return context
