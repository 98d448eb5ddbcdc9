"""Signing in. Google's side of it is allauth's."""

from allauth.socialaccount.providers.google.views import oauth2_login
from allauth.socialaccount.views import SignupView
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.forms import DemoSignInForm, SignupForm
from accounts.http import redirect_to_next
from accounts.models import NAME_TAKEN, User


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    """Offer Google or, on a private trial site, the demo sign-in, which takes only a name."""
    form = DemoSignInForm(request.POST or None) if settings.DEMO_SIGN_IN else None
    if request.method == "POST":
        if form is None:
            raise Http404
        if form.is_valid():
            name = form.cleaned_data["name"]
            login(request, User.objects.named(name).first() or User.objects.create_user(name))
            return redirect_to_next(request, "home")
    context = {
        "demo_form": form,
        "google": settings.GOOGLE_SIGN_IN,
        "next": request.POST.get("next") or request.GET.get("next", ""),
        # Cookies go by host name, so the other name of this machine can be another player.
        "other_host": "127.0.0.1" if request.get_host().startswith("localhost") else "localhost",
    }
    return render(request, "account/sign_in.html", context)


def continue_with_google(request: HttpRequest) -> HttpResponse:
    """allauth's view, less the page that it would show to a GET."""
    if request.method != "POST":
        return redirect_to_login(request.GET.get("next", "/"))
    response: HttpResponse = oauth2_login(request)
    return response


class ChooseNameView(SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> HttpResponse:
        pending = dict(self.request.session)  # allauth forgets the Google identity as it saves.
        try:
            with transaction.atomic():
                response: HttpResponse = super().form_valid(form)
        except IntegrityError:  # Someone took the name at the same moment.
            self.request.session.update(pending)
            form.add_error("name", NAME_TAKEN)
            response = self.form_invalid(form)
        return response

    def get_authenticated_redirect_url(self) -> str:
        return reverse("home")
