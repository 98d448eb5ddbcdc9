"""What the operator tells everyone: a message, and the time of a restart.

Both are on the heartbeat's row, which comes with every reading of the site's clock. They
therefore need no Redis, and cost the start of a game no query.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Heartbeat, site_clock
from games.models.site_clock import SiteTime
from games.services.refusals import GameRefusal
from infra.refusals import RefusalError

# A restart that is this late has been forgotten.
RESTART_LAPSES_AFTER = timedelta(minutes=15)


@dataclass(frozen=True)
class Announcement:
    texts: dict[str, str] | None = None  # By language. It may lack some.
    until: datetime | None = None
    restart_at: datetime | None = None

    def for_page(self, language: str) -> dict[str, str | None]:
        texts, at = self.texts or {}, self.restart_at
        return {
            "text": texts.get(language) or next(iter(texts.values()), None),
            "restart_at": at.isoformat(timespec="milliseconds") if at else None,
        }


_shown = Announcement()


def as_of(time: SiteTime) -> Announcement:
    if not (row := time.heartbeat):
        return Announcement()
    is_shown = row.announced_until and time.now < row.announced_until
    is_planned = row.restart_at and time.now < row.restart_at + RESTART_LAPSES_AFTER
    return Announcement(
        row.announcement if is_shown else None,
        row.announced_until if is_shown else None,
        row.restart_at if is_planned else None,
    )


def read() -> Announcement:
    return as_of(site_clock.read())


def shown() -> Announcement:
    """This process's copy, for pages and sockets. Nothing is decided by it."""
    return _shown


def refresh_shown() -> None:
    """A web process does so as it stamps."""
    global _shown  # noqa: PLW0603
    _shown = read()


def announce(texts: dict[str, str], lasting: timedelta) -> None:
    _store(announcement=texts, announced_until=site_clock.now() + lasting)


def withdraw() -> None:
    _store(announcement=None, announced_until=None)


def plan_restart(after: timedelta) -> None:
    """The next web process to start after a stop, or after that time, ends it."""
    _store(restart_at=site_clock.now() + after)


def call_off_restart() -> None:
    _store(restart_at=None)


def refuse_before_restart(time: SiteTime) -> None:
    """For whatever starts or offers a timed game."""
    if as_of(time).restart_at:
        raise RefusalError(GameRefusal.RESTARTING)


def _store(**values: object) -> None:
    Heartbeat.objects.update_or_create(values, {"at": timezone.now, **values}, pk=1)
    transaction.on_commit(refresh_shown)
