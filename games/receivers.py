"""What games does when someone signs in, or is deactivated."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import deactivated
from games.players import GUEST_KEY
from games.services import departures, guests


@receiver(user_logged_in)
def adopt_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := request.session.pop(GUEST_KEY, None):
        guests.adopt_games(guest, user)


@receiver(deactivated)
def leave_games(user_id: int, **kwargs: Any) -> None:
    departures.leave_games(user_id)
