import gc
import logging
import os
import time

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from redis import ConnectionPool

from accounts.models import User
from games.models import site_clock, sql
from games.services import announcements
from honeycomb_site.launcher import redis_server
from honeycomb_site.launcher.processes import Supervisor
from infra import background, limits
from infra.realtime import groups
from infra.redis import is_up
from infra.redis import redis as redis_client
from tests.e2e.waiting import eventually
from tests.playing import GUEST
from tests.releases.migrating import History, empty_database
from tests.transactions import require_no_lock


def pytest_collection_modifyitems(config, items):
    """A run against PostgreSQL leaves out the tests to which the database makes no difference."""
    if os.environ.get("TEST_POSTGRES_URL"):
        items[:] = [
            item
            for item in items
            if not item.get_closest_marker("any_database")
            and (
                {"db", "transactional_db"} & set(item.fixturenames)
                or any(item.get_closest_marker(name) for name in ("django_db", "postgres"))
            )
        ]


def pytest_collection_finish():
    """The collector would otherwise walk every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        reporter.write_line("In CI a skipped test is a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def redis_process():
    with Supervisor(print) as supervisor:
        redis_server.start(settings.REDIS_URL, supervisor, print)
        eventually(is_up)
        yield
        logging.disable()  # Its loss would be reported after pytest has closed the log.


@pytest.fixture
def redis(redis_process):
    background.flush()
    redis_client().flushall()
    return redis_client()


@pytest.fixture(autouse=True)
def counts(monkeypatch):
    """Each test begins with nothing counted against the limits."""
    fresh = FixedWindowRateLimiter(MemoryStorage())
    monkeypatch.setattr(limits, "limiter", lambda: fresh)


@pytest.fixture(autouse=True)
def _nothing_cached(monkeypatch):
    cache.clear()
    monkeypatch.setattr(site_clock, "_steady", None)
    monkeypatch.setattr(announcements, "_shown", announcements.Announcement())


@pytest.fixture(autouse=True)
def _no_redis_in_transactions(monkeypatch):
    get_connection = ConnectionPool.get_connection

    def checked(pool, *arguments, **options):
        require_no_lock()
        return get_connection(pool, *arguments, **options)

    monkeypatch.setattr(ConnectionPool, "get_connection", checked)


@pytest.fixture(autouse=True)
def _a_guest(request):
    uses_database = {"db", "transactional_db"} & set(request.fixturenames)
    if uses_database or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        User.guests.create(pk=GUEST.user_id, name_key="a-guest", is_guest=True)


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("Bob")


@pytest.fixture
def cho(db):
    return User.objects.create_user("蜂子")


@pytest.fixture
def clock(time_machine, monkeypatch):
    """Time stands still, until `clock.shift(seconds)`. It passes for the database too."""
    time_machine.move_to(timezone.now(), tick=False)
    read = sql.read_heartbeat
    monkeypatch.setattr(sql, "read_heartbeat", lambda: (row := read()) and (row[0], timezone.now()))
    monkeypatch.setattr(site_clock, "monotonic", time.time)
    return time_machine


@pytest.fixture
def step(clock, monkeypatch):
    """`step(seconds)` sets the clock, while no time passes."""

    def set_clock(seconds):
        ahead = time.time() + seconds - site_clock.monotonic()
        clock.shift(seconds)
        monkeypatch.setattr(site_clock, "monotonic", lambda: time.time() - ahead)

    return set_clock


@pytest.fixture
def sockets(monkeypatch):
    """The names of the groups that are to count as having an open socket."""
    occupied = set()

    def among(names):
        require_no_lock()
        return occupied & set(names)

    def under(prefix):
        return among(name for name in occupied if name.startswith(prefix))

    monkeypatch.setattr(groups, "occupied", among)
    monkeypatch.setattr(groups, "occupied_under", under)
    return occupied


@pytest.fixture
def session(ann, redis):
    client = Client()
    client.force_login(ann)
    return client.session.session_key


@pytest.fixture
def history(db):
    """For trying a migration: see tests/releases/migrating.py."""
    with empty_database():
        yield History()
