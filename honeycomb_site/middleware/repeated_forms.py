"""A form that a double tap sends twice is acted on once, and both get the same answer.

Django masks the CSRF token anew for each page that it draws, so the token and the other fields
together name one submission. A program sends the cookie's bare token, and is obeyed every time.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from time import sleep
from typing import Self, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from redis import RedisError

from infra.redis import redis, redis_key

TOKEN_FIELD = "csrfmiddlewaretoken"
UNANSWERED = "unanswered"
KEPT_SECONDS = 30  # Longer than a view waits for the database.
POLL_SECONDS = 0.05


@dataclass(frozen=True)
class KeptRedirect:
    """A form that has had its effect answers with a redirect. Any other may safely run again."""

    location: str
    # A browser drops the first answer when it sends the form again, and these with it.
    cookies: list[str]
    # Digests of the session's key before and after. No other session is handed the cookies.
    sessions: list[str]

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponseRedirect) -> Self:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        sessions = [_session_of(request), _digest(request.session.session_key)]
        return cls(response.url, cookies, sessions)

    def response(self) -> HttpResponseRedirect:
        response = HttpResponseRedirect(self.location)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class RepeatedFormMiddleware:
    """It stands outside the middleware that sets cookies, and outside the CSRF check, which the
    second tap on a sign-in would fail. Without Redis, every submission is acted on."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        submission = _submission(request)
        if not submission:
            return self.get_response(request)
        try:
            earlier = _claim_or_await(submission)
        except RedisError:
            return self.get_response(request)
        if earlier:
            is_theirs = _session_of(request) in earlier.sessions
            return earlier.response() if is_theirs else self.get_response(request)
        response = self.get_response(request)
        with suppress(RedisError):
            if isinstance(response, HttpResponseRedirect):
                answer = json.dumps(asdict(KeptRedirect.of(request, response)))
                redis().set(submission, answer, ex=KEPT_SECONDS)
            else:
                redis().delete(submission)
        return response


def _submission(request: HttpRequest) -> str | None:
    """Its key in Redis, if the request is a form from a page."""
    fields = dict(request.POST.lists())
    # The page's own token comes first. forms.js adds the current one, which may change.
    token, *_current = fields.pop(TOKEN_FIELD, [""])
    if len(token) != CSRF_TOKEN_LENGTH or request.FILES:  # An upload stores nothing.
        return None
    return redis_key(f"form:{_digest([token, request.get_full_path(), fields])}")


def _claim_or_await(submission: str) -> KeptRedirect | None:
    """None for the first to come. If its process dies, the claim expires and the next takes it."""
    while not redis().set(submission, UNANSWERED, nx=True, ex=KEPT_SECONDS):
        stored = cast(str | None, redis().get(submission))
        if stored and stored != UNANSWERED:
            return KeptRedirect(**json.loads(stored))
        sleep(POLL_SECONDS)
    return None


def _session_of(request: HttpRequest) -> str:
    return _digest(request.COOKIES.get(settings.SESSION_COOKIE_NAME))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
