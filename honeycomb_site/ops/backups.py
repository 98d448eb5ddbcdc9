"""Backups. One is a SQLite database of the site, whichever database the site itself uses.

It therefore opens in every later release, by the same migrations as any other.
"""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import F, Max

from accounts.models import User
from games.models import Game
from honeycomb_site.launcher import preparation
from honeycomb_site.launcher.errors import OperatorError
from honeycomb_site.launcher.preparation import explained
from honeycomb_site.ops import backup_folder, checksums, databases, revocations
from infra.sqlite import sqlite3

KEPT_FROM_UPGRADES = 3
SPARE_MB = 100  # What a daily backup leaves free on its disk, where the database may be too.


def back_up(file: Path) -> str:
    """Returns what was saved, in words."""
    if file.exists():
        raise OperatorError(f"{file} already exists. Name a new file.")
    with explained(f"Cannot back up to {file}"):
        _save(file)
        with databases.sqlite_file(file) as alias:
            return _contents(alias)


def back_up_daily() -> tuple[str, Path]:
    """It gets its name, and displaces an older one, only once it is known to restore."""
    file = backup_folder.new_file(backup_folder.DAILY)
    with explained(f"Cannot back up to {file.parent}"):
        file.parent.mkdir(mode=0o700, exist_ok=True)
        _require_room(file.parent)
        with _draft(beside=file) as draft:
            _save(draft)
            with _ready_to_restore(draft, beside=draft) as alias:
                contents = _contents(alias)
            draft.rename(file)
        backup_folder.displace_daily(max(1, settings.DAILY_BACKUPS))
    return contents, file


def back_up_before_migrating() -> Path | None:
    """Returns the file, or None for a database that is new.

    One is kept for each schema, so that the retries of a failing upgrade displace no other.
    """
    if not (schema := MigrationRecorder(connection).applied_migrations()):
        return None
    file = backup_folder.new_file(kind := f"schema-{len(schema)}")
    with explained(f"Nothing was migrated, because no backup could be saved in {file.parent}"):
        preparation.make_data_dir()
        file.parent.mkdir(mode=0o700, exist_ok=True)
        _save(file)
        earlier = [each for each in backup_folder.listed(backup_folder.UPGRADE) if each != file]
        kept = [each for each in earlier if not each.stem.endswith(kind)][: KEPT_FROM_UPGRADES - 1]
        for each in set(earlier) - set(kept):
            each.unlink()
    return file


def restore(file: Path, say: Callable[[str], None], *, replace: bool) -> str:
    """Returns what was restored, in words."""
    with explained(f"Cannot restore {file}"), _ready_to_restore(file) as alias:
        if connection.vendor == "sqlite":
            preparation.make_data_dir()
        preparation.migrate(say)
        with transaction.atomic():
            databases.shut_others_out()
            if not replace and (User.objects.exists() or Game.objects.exists()):
                raise OperatorError(
                    f"The site already has {_contents()}. Add --replace to discard them."
                )
            _outdate_open_pages(alias)
            with revocations.kept():
                databases.copy_rows(alias, DEFAULT_DB_ALIAS)
            return _contents()


@contextmanager
def _ready_to_restore(file: Path, beside: Path | None = None) -> Iterator[str]:
    """Gives the alias of a working copy, which is checked and migrated."""
    with _draft(beside) as draft:
        _require_whole(file)
        _copy_file(file, draft)
        with databases.sqlite_file(draft) as alias:
            _require_readable(alias, file)
            _migrate(alias)
            connections[alias].check_constraints()
            yield alias


def _require_room(folder: Path) -> None:
    """For the backup and its working copy. A disk that they filled would stop every game."""
    with preparation.using_database():
        needed = (2 * databases.size() >> 20) + SPARE_MB
    if (free := shutil.disk_usage(folder).free >> 20) < needed:
        raise OperatorError(
            f"The disk that holds {folder} has {free:,} MB free, and a backup needs {needed:,}."
        )


def _save(file: Path) -> None:
    with _draft(beside=file) as draft:
        if connection.vendor == "sqlite":
            _copy_file(Path(connection.settings_dict["NAME"]), draft)
        else:
            _export(draft)
        checksums.stamp(draft)
        draft.rename(file)


def _copy_file(source: Path, target: Path) -> None:
    """As of one moment, and with what is still in its write-ahead log."""
    with _opened(source) as database:
        database.execute("VACUUM INTO ?", [str(target)])


def _require_whole(file: Path) -> None:
    """SQLite reads the missing end of a page as zeros, and never notices a changed value."""
    with _opened(file) as database:
        [(page_size,)] = database.execute("PRAGMA page_size")
        if file.stat().st_size % page_size:
            damage = "its last page is incomplete"
        elif checksums.differs(file):
            damage = "its checksum is wrong"
        elif database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            damage = "it fails SQLite's integrity check"
        else:
            return
    raise OperatorError(f"{file} is cut short or damaged: {damage}. Nothing was restored.")


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        raise OperatorError(f"There is no database at {file}.")
    with closing(sqlite3.connect(file)) as database:
        database.execute("SELECT 1 FROM sqlite_master")  # Or its damage is blamed on another file.
        yield database


def _export(target: Path) -> None:
    """In the schema that the database has, which may be that of an earlier release."""
    with preparation.using_database(), databases.sqlite_file(target) as alias:
        source, executor = MigrationLoader(connection), MigrationExecutor(connections[alias])
        preparation.require_known(source, "The database")
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(source.graph.leaf_nodes())
            if (migration.app_label, migration.name) in source.applied_migrations
        ]
        schema = executor.migrate([], plan).apps
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            databases.copy_rows(DEFAULT_DB_ALIAS, alias, schema)


def _require_readable(alias: str, file: Path) -> None:
    loader = MigrationLoader(connections[alias])
    if ("games", "0001_initial") not in loader.applied_migrations:
        raise OperatorError(f"{file} is not a backup of a Honeycomb site.")
    preparation.require_known(loader, str(file))


def _outdate_open_pages(alias: str) -> None:
    """A page ignores a state older than its own, so the restored ones must all be newer."""
    if newest := Game.objects.aggregate(newest=Max("version"))["newest"]:
        Game.objects.using(alias).update(
            version=F("version") + newest, play_version=F("play_version") + newest
        )


def _migrate(alias: str) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0, skip_checks=True)


def _contents(alias: str = DEFAULT_DB_ALIAS) -> str:
    players, games = User.objects.using(alias).count(), Game.objects.using(alias).count()
    return f"{players:,} player{'s' * (players != 1)} and {games:,} game{'s' * (games != 1)}"


@contextmanager
def _draft(beside: Path | None = None) -> Iterator[Path]:
    """An empty file that only its owner can read: sessions are in it."""
    within = beside and beside.parent
    with tempfile.TemporaryDirectory(prefix=backup_folder.DRAFT_PREFIX, dir=within) as folder:
        (draft := Path(folder) / "draft.sqlite3").touch(mode=0o600)
        yield draft
