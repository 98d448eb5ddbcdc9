"""The timed task that has a backup taken each day, and says how that stands.

The backup is a process of its own. It can then take hours, gives way to moves, and returns its
memory. The folder is the record of what was saved, and other machines learn of it through Redis.
"""

import logging
import os
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from time import monotonic
from typing import cast

import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone
from redis import RedisError

from games.models import Game
from honeycomb_site.launcher.processes import python_module
from honeycomb_site.ops import backup_folder
from infra.redis import redis, redis_key
from infra.scheduler import AGAIN
from infra.sqlite import JOURNAL_MODE

EVERY = timedelta(days=1)
AFTER_START_SECONDS = 600
RETRY_SECONDS = 3600
WAIT_SECONDS = 20  # For the process, in one run of the task.
QUIET_GAMES = 10  # With more timed games, a small server may not have its 70 MB to spare.
LOWEST_PRIORITY = 19
COMMAND = [*python_module("honeycomb_site.cli"), "backup"]
_KEY = "backups"

logger = logging.getLogger(__name__)


class Status(msgspec.Struct):
    """Of the newest daily backup, and of any attempt since."""

    taken_at: datetime | None = None
    size: int = 0
    problem: str = ""

    @property
    def is_overdue(self) -> bool:
        return bool(self.taken_at and timezone.now() - self.taken_at > 2 * EVERY)


def status() -> Status | None:
    """None until the scheduler has said, and while Redis is lost."""
    with suppress(RedisError):
        if told := cast(str | None, redis().get(redis_key(_KEY))):
            return msgspec.json.decode(told, type=Status)
    return None


class DailyBackups:
    def __init__(self) -> None:
        self._not_before = monotonic() + AFTER_START_SECONDS
        self._process: Popen[str] | None = None
        self._began = 0.0
        self._status = Status()

    def run(self) -> timedelta | None:
        try:
            self._read_folder()
            if not self._process and monotonic() >= self._not_before:
                self._begin_or_tidy()
            if self._process:
                self._wait_for(self._process)
        except OSError as error:
            self._fail(str(error))
        with suppress(RedisError):
            redis().set(redis_key(_KEY), msgspec.json.encode(self._status))
        return AGAIN if self._process else None

    def _read_folder(self) -> None:
        """A newer backup settles a failure, whoever took it."""
        for file, taken_at in backup_folder.listed(backup_folder.DAILY).items():
            if taken_at <= timezone.now():
                if taken_at != self._status.taken_at:
                    self._status = Status(taken_at, file.stat().st_size)
                return
        self._status = Status(problem=self._status.problem)

    def _begin_or_tidy(self) -> None:
        """After a long stop, the old backups go only once a new one has been tried."""
        if not self._is_due():
            backup_folder.discard_old(spare_last=bool(settings.DAILY_BACKUPS))
            return
        self._process = Popen(COMMAND, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE, text=True)
        self._began = monotonic()
        os.setpriority(os.PRIO_PROCESS, self._process.pid, LOWEST_PRIORITY)
        with suppress(OSError):  # If memory runs out, Linux is to end this and not the site.
            Path(f"/proc/{self._process.pid}/oom_score_adj").write_text("1000")

    def _is_due(self) -> bool:
        taken_at = self._status.taken_at
        if not settings.DAILY_BACKUPS or (taken_at and timezone.now() - taken_at < EVERY):
            return False
        if not taken_at or self._status.is_overdue:
            return True
        # With a rollback journal every move waits for the copy.
        holds_up_moves = connection.vendor == "sqlite" and JOURNAL_MODE != "WAL"
        return Game.objects.on_the_clock().count() <= (0 if holds_up_moves else QUIET_GAMES)

    def _wait_for(self, process: Popen[str]) -> None:
        if monotonic() - self._began > backup_folder.LONGEST_BACKUP.total_seconds():
            process.kill()
        try:
            _, errors = process.communicate(timeout=WAIT_SECONDS)
        except TimeoutExpired:
            return
        self._process = None
        self._read_folder()
        if process.returncode < 0 or (process.returncode and not errors.strip()):
            self._fail(f"Its process ended with status {process.returncode}.")
        elif process.returncode:
            self._fail(errors.strip().splitlines()[-1].removeprefix("honeycomb: "))
        backup_folder.discard_old(spare_last=True)

    def _fail(self, problem: str) -> None:
        logger.warning("The daily backup has failed: %s", problem)
        self._status.problem, self._not_before = problem, monotonic() + RETRY_SECONDS
