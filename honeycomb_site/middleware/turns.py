"""Keeping a crowd of pages from holding up moves."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from infra.realtime.turns import taking_turn

Handler = Callable[[HttpRequest], HttpResponse]


def take_turns(get_response: Handler) -> Handler:
    return taking_turn()(get_response)
