"""Whether the site has a core to spare for work that nobody waits for."""

from collections.abc import Callable
from time import monotonic

from cpu.models import WorkRequest
from games.levels import TOP_RUNG
from games.models import Game, Hint

MOST_TIMED_GAMES = 20  # They take about a tenth of a core.
LOOK_SECONDS = 0.01


class NotIdleError(Exception):
    pass


def is_idle() -> bool:
    """The lower rungs' moves do not count, since they take only milliseconds."""
    return not (
        WorkRequest.objects.exists()
        or Game.objects.filter(awaits_cpu=True, rung=TOP_RUNG).exists()
        or Hint.objects.filter(cell="").count()  # A prepared EXISTS would not use the index.
        or Game.objects.on_the_clock()[MOST_TIMED_GAMES:].exists()
    )


def watch() -> Callable[[], None]:
    """Gives a check to make between searches, which raises once the site is no longer idle."""
    next_look = monotonic()

    def check() -> None:
        nonlocal next_look
        if monotonic() >= next_look:
            if not is_idle():
                raise NotIdleError
            next_look = monotonic() + LOOK_SECONDS

    return check
