"""Naming a form's submission, so that a service knows the repeat that a double tap sends.

Django masks the CSRF token anew for each page that it draws, so the token and the other fields
together name one submission. A program sends the cookie's bare token, and is obeyed every time.
"""

import json
import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.utils.http import int_to_base36

KEY_LENGTH = 24  # 124 bits, in lower-case letters and digits. Any part of a key will do as an id.
REPEATABLE_FOR = timedelta(seconds=30)  # Where a repeat is given a secret, such as a session.
_TOKEN_FIELD = "csrfmiddlewaretoken"


def is_from_a_page(request: HttpRequest) -> bool:
    """Whether it is a form that a page drew, and so one that a double tap could repeat."""
    token = request.POST.getlist(_TOKEN_FIELD, [""])[0]
    return bool(len(token) == CSRF_TOKEN_LENGTH)


def key_of(request: HttpRequest, sender: object = None) -> str:
    """The same for each repeat by one sender. That is the session's cookie, unless it is named."""
    if not is_from_a_page(request):
        return new_key()
    fields = dict(request.POST.lists())
    # The page's own token comes first. forms.js adds the current one, which may change.
    token, *_current = fields.pop(_TOKEN_FIELD)
    sender = sender or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return key_from("form", json.dumps([token, str(sender), request.get_full_path(), fields]))


def key_from(purpose: str, text: str) -> str:
    digest = salted_hmac(purpose, text, algorithm="sha256")
    return int_to_base36(int(digest.hexdigest(), 16))[-KEY_LENGTH:]


def new_key() -> str:
    return key_from("random", secrets.token_hex())
