"""Holding locks only briefly, and having long reads planned well."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet

IDLE_TRANSACTION_SECONDS = 5
ROWS_A_BATCH = 50

_limited: WeakSet[Any] = WeakSet()


def limit_idle_transactions(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Have PostgreSQL take its locks from a process that freezes. For `connection_created`.

    It is set here since poolers refuse it as a start-up option, and only by the web processes and
    workers since a backup's transactions do idle.
    """
    if connection.vendor == "postgresql" and connection.connection not in _limited:
        setting = f"idle_in_transaction_session_timeout = '{IDLE_TRANSACTION_SECONDS}s'"
        connection.connection.execute(f"SET {setting}")
        _limited.add(connection.connection)  # The pool hands out the same ones again.


def delete_in_batches(rows: QuerySet[Any]) -> None:
    """On SQLite every move waits while rows are deleted. Here it waits for one batch at most."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), ROWS_A_BATCH):
        with transaction.atomic():
            batch = rows.filter(pk__in=keys[start : start + ROWS_A_BATCH])
            list(batch.select_for_update().values("pk"))  # So that none changes from here on.
            batch.delete()


@contextmanager
def planned_afresh() -> Iterator[None]:
    """For reading through a player's whole past. It can decorate a view.

    PostgreSQL plans a prepared statement once, for an average player with a few games. For one
    with thousands, that plan sorts them all to show twenty, or goes through them again for each.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql":
        yield
        return
    connection.ensure_connection()
    driver = connection.connection
    usual, driver.prepare_threshold = driver.prepare_threshold, None
    try:
        yield
    finally:
        driver.prepare_threshold = usual
