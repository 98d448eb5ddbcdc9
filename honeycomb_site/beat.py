"""The scheduler's process, and the site's timed tasks by the names that wake them."""

import os
import signal
import sys

import django
from django.db.backends.signals import connection_created
from django.utils import timezone

from infra.database import delete_in_batches, limit_idle_transactions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "honeycomb_site.settings")
django.setup()

from django.contrib.sessions.models import Session  # noqa: E402  (These need the set-up.)

from accounts.moderation import reports  # noqa: E402
from cpu import tasks as cpu  # noqa: E402
from games import tasks as games  # noqa: E402
from honeycomb_site.ops import health  # noqa: E402
from honeycomb_site.ops.daily_backups import DailyBackups  # noqa: E402
from infra.parts.subjects import outdate_all  # noqa: E402
from infra.scheduler import Scheduler, Task  # noqa: E402
from matchmaking import tasks as matchmaking  # noqa: E402
from matchmaking.presence import arrivals  # noqa: E402

HOUR = 3600


def forget_old_sessions() -> None:
    delete_in_batches(Session.objects.filter(expire_date__lt=timezone.now()))


# The delays leave a page that loads, or a web process that has lost Redis, time to be back.
TASKS = {
    "flags": Task(games.end_overdue_games, pace=0.5),
    "absence": Task(games.mark_absent_players, pace=2, delay=2),
    "absence anywhere": Task(games.mark_all_absent_players, delay=3),
    "presence": Task(arrivals.look, pace=2, delay=2),
    "waits": Task(matchmaking.start_ready_games),
    "arenas": Task(matchmaking.run_arenas),
    "web pushes": Task(matchmaking.enqueue_web_pushes),
    "lost jobs": Task(cpu.requeue_lost_jobs, pace=2, delay=2),
    "backups": Task(DailyBackups().run),
    "backlog": Task(cpu.review_backlog, pace=2, delay=1),
    "positions": Task(games.index_games),
    "trends": Task(games.update_trends, pace=10, delay=3),
    "old guests": Task(games.delete_unclaimed_guests, pace=HOUR),
    "old answers": Task(cpu.forget_old_answers, pace=HOUR),
    "old offers": Task(matchmaking.forget_expired, pace=HOUR),
    "old reports": Task(reports.forget_old, pace=HOUR),
    "old sessions": Task(forget_old_sessions, pace=HOUR),
}


def report_alive(scheduler: Scheduler) -> None:
    """Only while flags can fall."""
    flags = scheduler.runners["flags"]
    if not flags.has_failed and flags.running_for < 1:
        health.mark_served([health.SCHEDULER])


def run() -> None:
    outdate_all()  # The last one may have been killed between a commit and its push.
    Scheduler(TASKS).run(report_alive)


def set_up_process() -> None:
    connection_created.connect(limit_idle_transactions)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that the lease is given up.


if __name__ == "__main__":
    set_up_process()
    run()
