"""How much one person may ask of the site. The counts are in Redis, shared by all processes."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial, wraps
from ipaddress import IPv6Address, IPv6Network
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db.models import TextChoices
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

from infra import submissions
from infra.redis import redis
from infra.refusals import RefusalError

View = TypeVar("View", bound=Callable[..., Any])

# A classroom shares one address, and each of its pupils needs a whole allowance.
PEOPLE_AT_AN_ADDRESS = 40
# Of one form, as extra taps send them. More are counted, since not every repeat is free to serve.
FREE_REPEATS = 2


class LimitRefusal(TextChoices):
    TOO_FAST = "too_fast", _("That was too much at once. Please wait a few minutes.")
    TOO_MANY_SOCKETS = "too_many_sockets", _("Too many pages are open. Please close some tabs.")


@dataclass
class Limit:
    """So many of something in so many minutes. docs/running.md lists every limit."""

    name: str
    amount: int
    minutes: int

    def spend(self, request: HttpRequest, cost: int = 1) -> None:
        """A repeat of a form costs nothing, and so is allowed if the form itself was."""
        is_repeat = self._is_repeat(request, cost, record=True)
        self._apply(partial(limiter().hit, cost=0 if is_repeat else cost), request)

    def require(self, request: HttpRequest) -> None:
        """Refuse if nothing is left, but spend nothing."""
        is_repeat = self._is_repeat(request, 1, record=False)
        self._apply(partial(limiter().test, cost=0 if is_repeat else 1), request)

    def on_post(self, view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method == "POST":
                self.spend(request)
            return view(request, *args, **kwargs)

        return cast(View, limited)

    def _is_repeat(self, request: HttpRequest, cost: int, *, record: bool) -> bool:
        if not submissions.is_from_a_page(request):
            return False
        key, storage = f"{self.name}/{cost}/{submissions.key_of(request)}", limiter().storage
        with suppress(StorageError):
            seconds = submissions.REPEATABLE_FOR.seconds
            earlier = storage.incr(key, seconds) - 1 if record else storage.get(key)
            return 0 < earlier <= FREE_REPEATS
        return False

    def _apply(
        self, allows: Callable[[RateLimitItem, str, str], bool], request: HttpRequest
    ) -> None:
        with suppress(StorageError):  # Without Redis, play goes on uncounted.
            for who, most in allowances(request, self.amount).items():
                window = RateLimitItemPerMinute(most, self.minutes)
                if allows(window, self.name, who):
                    continue
                ends_at = limiter().get_window_stats(window, self.name, who).reset_time
                if ends_at - time.time() <= window.get_expiry() + 1:
                    raise RefusalError(LimitRefusal.TOO_FAST)
                limiter().clear(window, self.name, who)  # It began before the clock was set back.


def allowances(request: HttpRequest, amount: int) -> dict[str, int]:
    """Against whom the request counts, and how many each may make.

    The person comes first, so that one who is refused uses up nothing of the neighbours'.
    """
    cookie = request.session.session_key or request.META.get("CSRF_COOKIE")
    # Whoever read a guest's cookie in Redis could play as them.
    person = request.user.pk or (cookie and salted_hmac("limits", cookie).hexdigest())
    shared = {f"address:{_network(request.META['REMOTE_ADDR'])}": amount * PEOPLE_AT_AN_ADDRESS}
    return {f"person:{person}": amount} | shared if person else shared


def _network(address: str) -> str:
    """One IPv6 subscriber may use any address of a /64."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


@cache
def limiter() -> FixedWindowRateLimiter:
    storage = RedisStorage(
        "redis://",  # The pool has the address.
        connection_pool=redis().connection_pool,
        key_prefix=settings.REDIS_PREFIX,
        wrap_exceptions=True,
    )
    return FixedWindowRateLimiter(storage)
