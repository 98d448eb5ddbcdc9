"""The queues of tasks. A task is sent by name, so its sender need not import it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from celery import current_app
from django.utils import timezone

from infra import outbox
from infra.metrics import Histogram

TASK_WAIT_TIME = Histogram("task_wait", "From sending a task to its start.")


# Longer than a move's search, so a job that has just begun is not taken for lost.
LOST_AFTER = timedelta(seconds=3)
_LOWEST_PRIORITY = 9  # With Redis, Celery serves 0 first, which is also the default.


class Queue(StrEnum):
    """Each has its own workers, so that slow work never holds up quicker work."""

    QUICK = "quick"  # Work of milliseconds, and the sweeps.
    DEEP = "deep"  # Searches of about a second, for which someone is waiting at the board.
    REVIEW = "review"  # Longer work.
    WEB_PUSH = "web_push"  # Waiting for push services, which may hang.


@dataclass(frozen=True)
class Job:
    task: str
    queue: Queue
    arguments: tuple[str | int, ...]
    gives_way: bool = False  # To every job in its queue that does not.

    def enqueue_on_commit(self) -> None:
        """If the broker is down the job is dropped, and `requeue_lost` finds it in the database."""
        outbox.after_commit(self.enqueue)

    def enqueue(self) -> None:
        priority = _LOWEST_PRIORITY if self.gives_way else None
        current_app.send_task(self.task, self.arguments, queue=self.queue.value, priority=priority)


def requeue_lost(
    awaited: Iterable[tuple[datetime, Job]], lost_after: timedelta = LOST_AFTER
) -> None:
    """Enqueue again the jobs that the database awaits and the broker no longer has.

    A queue of n messages holds the n jobs that are last in its order: oldest first, but those that
    give way after the rest. Any other is running or lost. Repeating a running one does no harm: its
    answer comes too late.
    """
    awaited = sorted(awaited, key=lambda pair: (pair[1].gives_way, pair[0]), reverse=True)
    for queue in {job.queue for _, job in awaited}:
        last_first = [(since, job) for since, job in awaited if job.queue is queue]
        for since, job in last_first[queue_length(queue) :]:
            if since <= timezone.now() - lost_after:
                job.enqueue()


def queue_length(queue: Queue) -> int:
    with current_app.connection_for_write() as broker:
        channel: Any = broker.default_channel
        return int(channel.queue_declare(queue.value).message_count)
