"""A player's stars and notes: their list, and what a game's page sends to change them."""

from http import HTTPStatus

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.views.requests import SignedInRequest
from games.archive import bookmarks
from games.models import Bookmark, Game, Seat
from games.rules import Side
from games.services.limits import BOOKMARK_CHANGES
from games.views.standings import GAMES_A_PAGE
from infra.database import planned_afresh
from infra.http import page_of


class NoteForm(forms.Form):
    note = forms.CharField(required=False, max_length=Bookmark.NOTE_LENGTH)
    seen = forms.CharField(required=False)

    def clean_note(self) -> str:
        """With the line breaks that a page will send back as `seen`."""
        return "\n".join(self.cleaned_data["note"].splitlines())


@login_required
@never_cache
@planned_afresh()
def listed(request: SignedInRequest) -> HttpResponse:
    """The latest to be starred or noted comes first."""
    seats = Seat.objects.filter(side=Side.BLUE, game__bookmarks__user=request.user)
    page = page_of(request, seats.order_by("-game__bookmarks__pk"), GAMES_A_PAGE)
    return render(request, "games/archive/bookmarks.html", {"page": page})


@login_required
@require_POST
@BOOKMARK_CHANGES.on_post
def star(request: SignedInRequest, game_id: str) -> HttpResponse:
    try:
        bookmarks.star(request.user, game_id, starred=request.POST.get("starred") == "true")
    except Game.DoesNotExist:
        raise Http404 from None
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@login_required
@require_POST
@BOOKMARK_CHANGES.on_post
def note(request: SignedInRequest, game_id: str) -> HttpResponse:
    """Answers with the note that is stored, whether or not it is the one that was sent."""
    form = NoteForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=HTTPStatus.BAD_REQUEST)
    text, seen = form.cleaned_data["note"], form.cleaned_data["seen"]
    try:
        bookmarks.write_note(request.user, game_id, text, seen=seen)
    except Game.DoesNotExist:
        raise Http404 from None
    except bookmarks.NoteChangedError as changed:
        return JsonResponse({"note": changed.note}, status=HTTPStatus.CONFLICT)
    return JsonResponse({"note": text})
