"""Doing things at a time: each task finds its work in the database, and says when it is next due.

A change that may bring that time forward wakes the task, through Redis. Whoever may have lost a
wake-up wakes every task, and a slow sweep runs each in any case.
"""

import logging
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from threading import Condition, Thread
from time import monotonic, sleep
from typing import Any, cast

from django.db import close_old_connections
from django.dispatch import receiver
from redis.exceptions import LockError

from infra import background, log_context, metrics
from infra.errors import REDIS_AWAY
from infra.redis import (
    PING_SECONDS,
    blocking_client,
    forget_if_outlived,
    redis,
    redis_is_back,
    redis_key,
)

SWEEP_SECONDS = 60
AGAIN = timedelta(0)  # For a task to return: as soon as its pace allows.
LEASE_SECONDS = 5
LISTEN_SECONDS = 2  # Between renewals of the lease.
LONGEST_RUN_SECONDS = 120
EVERY_TASK = "*"
_WAKE_UPS = "wake-ups"

logger = logging.getLogger(__name__)


def wake(name: str) -> None:
    """After commit. Wake-ups wait in a set, so they do not pile up while no scheduler runs."""
    background.after_commit(lambda: _send(name))


def wake_now(name: str) -> None:
    """For what follows no change to the database."""
    background.send(lambda: _send(name))


@receiver(redis_is_back)
def _make_up_for_what_was_dropped(**kwargs: Any) -> None:
    wake_now(EVERY_TASK)


def _send(name: str) -> None:
    redis().zadd(redis_key(_WAKE_UPS), {name: 0})


@dataclass(frozen=True)
class Task:
    """Its times are in seconds."""

    work: Callable[[], timedelta | None]  # Returns how soon it is due, unless at the next sweep.
    pace: float = 1  # The least time from the start of one run to that of the next.
    delay: float = 0  # From a wake-up to the run.


class Runner(Thread):
    """Runs one task, so that its runs never overlap and it holds up no other task."""

    def __init__(self, name: str, task: Task, may_run: Callable[[], bool]) -> None:
        super().__init__(name=name, daemon=True)
        self.has_failed = False  # In its last run.
        self._task, self._may_run = task, may_run
        self._began, self._due = monotonic(), monotonic() + SWEEP_SECONDS
        self._is_running = False
        self._due_changed = Condition()

    @property
    def running_for(self) -> float:
        return monotonic() - self._began if self._is_running else 0

    def wake(self) -> None:
        self._due_within(self._task.delay)

    def run(self) -> None:
        while True:
            with self._due_changed:
                while (left := max(self._due, self._began + self._task.pace) - monotonic()) > 0:
                    self._due_changed.wait(left)
                # Before the database is read, so that a wake-up during the run brings another.
                self._began, self._due = monotonic(), monotonic() + SWEEP_SECONDS
            self._is_running = True
            try:
                due_in, self.has_failed = self._attempt(), False
            except Exception:
                logger.exception("The task %s failed", self.name)
                due_in, self.has_failed = AGAIN, True
            self._is_running = False
            if due_in is not None:
                self._due_within(due_in.total_seconds())

    def _attempt(self) -> timedelta | None:
        log_context.current_game.set(log_context.NO_GAME)
        try:
            return self._task.work() if self._may_run() else None
        finally:
            close_old_connections()
            metrics.flush()

    def _due_within(self, seconds: float) -> None:
        with self._due_changed:
            self._due = min(self._due, monotonic() + seconds)
            self._due_changed.notify()


class Scheduler:
    """Only the one that holds the lease runs tasks. Any other stands by, and takes over."""

    def __init__(self, tasks: Mapping[str, Task]) -> None:
        self._lease = redis().lock(redis_key("scheduler"), LEASE_SECONDS, thread_local=False)
        self.runners = {name: Runner(name, task, self._lease.owned) for name, task in tasks.items()}
        self._listener = blocking_client(LISTEN_SECONDS)
        self._was_deaf = True

    def run(self, report_alive: Callable[["Scheduler"], object]) -> None:
        for runner in self.runners.values():
            runner.start()
        try:
            while not (stuck := self._stuck()):
                if self.take_turn():
                    report_alive(self)
                else:
                    sleep(PING_SECONDS)
            # A thread cannot be stopped, but the launcher starts this process again.
            sys.exit(f"honeycomb: The task {stuck} has hung.")
        finally:
            with suppress(LockError, *REDIS_AWAY):
                self._lease.release()

    def take_turn(self) -> bool:
        """Hold the lease and pass wake-ups on for a while. Say whether that could be done."""
        with suppress(*REDIS_AWAY):
            if self._hold_lease():
                if self._was_deaf:
                    self._wake(EVERY_TASK)
                self._was_deaf = False
                self._listen()
                return True
        self._was_deaf = True
        return False

    def _hold_lease(self) -> bool:
        with suppress(LockError):
            return bool(self._lease.reacquire())
        self._was_deaf = True  # Another has had the wake-ups, or Redis has restarted.
        forget_if_outlived(str(self._lease.name), LEASE_SECONDS)
        return bool(self._lease.acquire(blocking=False))

    def _listen(self) -> None:
        until = monotonic() + LISTEN_SECONDS
        while (left := until - monotonic()) > 0.01:  # To Redis, no time means for ever.
            if found := self._listener.bzpopmin(redis_key(_WAKE_UPS), left):
                self._wake(cast(tuple[str, str, float], found)[1])

    def _wake(self, wanted: str) -> None:
        for name, runner in self.runners.items():
            if wanted in (name, EVERY_TASK):
                runner.wake()

    def _stuck(self) -> str | None:
        hung = (n for n, each in self.runners.items() if each.running_for > LONGEST_RUN_SECONDS)
        return next(hung, None)
