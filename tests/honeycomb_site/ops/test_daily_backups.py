"""The timed task, with a shell in place of the command. tests/e2e/deploy has the real one."""

import os
import shutil
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from honeycomb_site import environment
from honeycomb_site.launcher.errors import OperatorError
from honeycomb_site.ops import backup_folder, backups, daily_backups
from honeycomb_site.ops.daily_backups import DailyBackups, status
from infra.scheduler import AGAIN
from tests.playing import match

pytestmark = [pytest.mark.any_database, pytest.mark.usefixtures("redis", "clock")]
HOUR = 3600


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(backup_folder, "PATH", tmp_path)
    monkeypatch.setattr(daily_backups, "monotonic", time.time)
    return tmp_path


@pytest.fixture
def task(clock, monkeypatch):
    """`task(seconds, script)` runs it after so long. The script is given the new file's path."""
    daily = DailyBackups()

    def run(seconds=0, script='printf 123 > "$0"'):
        clock.shift(seconds)
        file = backup_folder.new_file(backup_folder.DAILY)
        monkeypatch.setattr(daily_backups, "COMMAND", ["sh", "-c", script, file])
        return daily.run()

    return run


def ages():
    taken = backup_folder.listed(backup_folder.DAILY).values()
    return [round((timezone.now() - at).total_seconds() / HOUR) for at in taken]


def dated(folder, days_ago, kind):
    at = timezone.now() - timedelta(days=days_ago)
    (file := folder / f"{at:%Y-%m-%d-%H%M%S}-{kind}.sqlite3").touch()
    return file


def test_the_first_waits_until_the_site_has_settled_and_the_next_for_a_day(db, task):
    task(599)
    assert (ages(), status().taken_at) == ([], None)
    task(1)
    assert (ages(), status().size) == ([0], 3)
    task(23 * HOUR)
    assert ages() == [23]
    task(HOUR)
    assert ages() == [0, 24]


def test_a_restart_takes_no_extra_one(folder, task):
    dated(folder, 0.5, "daily")
    task(600)
    assert ages() == [12]


def test_none_is_taken_when_they_are_off_but_old_ones_still_go(folder, task, settings):
    settings.DAILY_BACKUPS = 0
    dated(folder, 31, "daily")
    task(600)
    assert ages() == []


def test_nothing_of_the_sites_own_outlasts_what_the_privacy_page_says(client, db, folder, task):
    assert "after 30 days at most" in client.get("/privacy/").text
    kept = {dated(folder, 29, "daily"), dated(folder, 29, "schema-7"), dated(folder, 99, "mine")}
    for days_ago, kind in [(29.9, "daily"), (30, "schema-6"), (-365, "daily")]:
        dated(folder, days_ago, kind)
    (draft := folder / ".honeycomb-killed").mkdir()
    (draft / "draft.sqlite3").touch()
    os.utime(draft, (0, 0))
    task(600, "exit 1")
    assert set(folder.iterdir()) == kept


@pytest.mark.parametrize("days_ago", [40, -400], ids=["a long stop", "a clock that was reset"])
def test_the_last_one_stays_until_a_week_after_they_resume(folder, task, days_ago):
    dated(folder, days_ago + 1, "daily")
    last = dated(folder, days_ago, "daily")
    task(600, "exit 1")
    assert list(folder.iterdir()) == [last]
    task(HOUR)
    task(7 * 24 * HOUR - 1)
    assert last.exists()
    task(1)
    assert ages() == [0, 7 * 24]


def test_many_on_one_day_displace_no_other_days(folder, clock):
    clock.move_to("2030-01-31 12:00 +0000")
    days = [dated(folder, days_ago, "daily") for days_ago in (3, 2, 1, 0.4, -400)]
    by_hand = [dated(folder, minutes / 1440, "daily") for minutes in range(7)]
    backup_folder.displace_daily(3)
    assert set(folder.iterdir()) == {*days[1:4], *by_hand[:3]}


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("echo Warning >&2; echo honeycomb: No room. >&2; exit 1", "No room."),
        ("kill -9 $$", "Its process ended with status -9."),
    ],
)
def test_a_failure_stands_until_it_has_been_tried_again_an_hour_later(task, script, problem):
    task(600, script)
    task(HOUR - 1)
    assert (ages(), status().problem) == ([], problem)
    task(1)
    assert (ages(), status().problem) == ([0], "")


def test_one_that_the_operator_takes_settles_a_failure(folder, task):
    task(600, "exit 1")
    dated(folder, 0, "daily")
    task()
    assert status().problem == ""


def test_one_that_hangs_keeps_no_run_waiting_and_is_ended(task, monkeypatch):
    with monkeypatch.context() as impatient:
        impatient.setattr(daily_backups, "WAIT_SECONDS", 0)
        assert task(600, "exec tail -f /dev/null") == task(HOUR) == AGAIN
    assert task(6 * HOUR) is None
    assert "status -9" in status().problem


@pytest.mark.parametrize("setting", [("JOURNAL_MODE", "DELETE"), ("QUIET_GAMES", 0)])
def test_it_waits_up_to_a_day_for_a_quiet_moment(folder, task, monkeypatch, ann, bob, setting):
    monkeypatch.setattr(daily_backups, *setting)
    dated(folder, 1, "daily")
    match(ann, bob, pace="3+5")
    task(600)
    assert ages() == [24]
    task(24 * HOUR)
    assert ages() == [0, 48]


def test_the_front_page_and_the_metrics_tell_of_a_failure(client, ann, folder, task):
    ann.is_staff = True
    ann.save()
    client.force_login(ann)
    dated(folder, 3, "daily")
    task(600, "echo '<No room>' >&2; exit 1")
    page = client.get("/admin/").text
    assert "3\xa0days ago" in page
    assert "&lt;No room&gt;" in page
    metrics = dict(line.rsplit(" ", 1) for line in client.get("/metrics").text.splitlines())
    assert metrics["honeycomb_backup_failed"] == "1.0"
    assert float(metrics["honeycomb_backup_timestamp_seconds"]) == status().taken_at.timestamp()


@pytest.mark.django_db(transaction=True)
def test_a_disk_that_it_would_fill_is_left_alone(folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=99 << 20))
    with pytest.raises(OperatorError, match="has 99 MB free, and a backup needs 10"):
        backups.back_up_daily()
    assert list(folder.iterdir()) == []


@pytest.mark.django_db(transaction=True)
def test_one_that_would_not_restore_displaces_no_other(folder, monkeypatch, settings):
    settings.DAILY_BACKUPS = 1
    earlier = dated(folder, 1, "daily")
    monkeypatch.setattr(backups.checksums, "differs", lambda file: True)
    with pytest.raises(OperatorError, match="its checksum is wrong"):
        backups.back_up_daily()
    assert list(folder.iterdir()) == [earlier]


@pytest.mark.parametrize(("typed", "kept"), [("", 7), (" １４ ", 14), ("0", 0)])
def test_the_number_to_keep_is_read_as_typed(monkeypatch, typed, kept):
    monkeypatch.setenv("HONEYCOMB_DAILY_BACKUPS", typed)
    assert environment.daily_backups() == kept


@pytest.mark.parametrize("typed", ["-1", "31", "yes"])
def test_any_other_number_is_refused(monkeypatch, typed):
    monkeypatch.setenv("HONEYCOMB_DAILY_BACKUPS", typed)
    with pytest.raises(ImproperlyConfigured, match=f"from 0 to 30, not {typed}"):
        environment.daily_backups()
