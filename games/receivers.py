"""What games does when someone signs in."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from games.players import GUEST_KEY
from games.services import guests


@receiver(user_logged_in)
def adopt_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := request.session.pop(GUEST_KEY, None):
        guests.adopt_games(guest, user)
