"""Turning web push on and off."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import preferences
from accounts.views.requests import SignedInRequest
from infra.limits import Limit
from matchmaking.web_push import subscriptions, vapid
from matchmaking.web_push.forms import KindsForm, SubscriptionForm

SUBSCRIBING = Limit("subscriptions", 20, minutes=10)


@login_required
@never_cache
@SUBSCRIBING.on_post
def subscription(request: SignedInRequest) -> HttpResponse:
    session_key = str(request.session.session_key)
    if request.method == "POST":
        form = SubscriptionForm(request.POST)
        if not form.is_valid():
            return JsonResponse({"errors": form.errors}, status=HTTPStatus.BAD_REQUEST)
        language = translation.get_language()
        subscriptions.subscribe(request.user, session_key, language=language, **form.cleaned_data)
    found = request.user.subscriptions.filter(session=session_key).first()
    return JsonResponse({"key": vapid.public_key(), "endpoint": found and found.endpoint})


@login_required
@require_POST
def unsubscribe(request: SignedInRequest) -> HttpResponse:
    subscriptions.unsubscribe(str(request.session.session_key))
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@login_required
@require_POST
def choose_kinds(request: SignedInRequest) -> HttpResponse:
    form = KindsForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["kinds"][0]))
        return redirect("settings")
    preferences.change(request, muted_pushes=form.muted)
    return redirect(reverse("settings", query={"saved": 1}))
