"""The settings page."""

from dataclasses import asdict
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import RenameForm
from accounts.http import SignedInRequest
from accounts.models import NAME_TAKEN, User
from honeycomb_site import preferences
from honeycomb_site.forms import PreferencesForm


def edit(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        return _page(request, form=form)
    preferences.change(request, **form.cleaned_data)
    return redirect(reverse("settings", query={"saved": 1}))


@login_required
@require_POST
def rename(request: SignedInRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the header.
    form = RenameForm(request.POST, instance=User.objects.get(pk=request.user.pk))
    if form.is_valid():
        try:
            with transaction.atomic():
                form.save()
        except IntegrityError:  # Someone took the name at the same moment.
            form.add_error("name", NAME_TAKEN)
        else:
            messages.success(request, _("Your name has been changed."))
            return redirect("settings")
    return _page(request, name_form=form)


@require_POST
def switch_sound(request: HttpRequest) -> HttpResponse:
    preferences.change(request, sound=request.POST.get("sound") == "on")
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _page(request: HttpRequest, **forms: object) -> HttpResponse:
    blank = {
        "form": PreferencesForm(initial=asdict(preferences.load(request))),
        "name_form": RenameForm(instance=request.user) if request.user.is_authenticated else None,
    }
    return render(request, "settings.html", blank | forms)
