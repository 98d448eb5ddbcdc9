"""The statements that run at every move and start, built once. They send no model signal.

The ORM spends most of a move in building these few statements again. With it, `bench.load moves`
on SQLite gave 0.35 of the minimal consumer's peak rate, against 0.7 to 0.85 with this module.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from datetime import datetime
from functools import cache, lru_cache, wraps
from itertools import chain, starmap
from typing import Any, ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, models
from django.db.models.base import ModelState
from django.utils import timezone

from accounts.models import User
from games.models.game import Game
from games.models.heartbeat import Heartbeat
from games.models.seats import Seat

M = TypeVar("M", bound=models.Model)
P = ParamSpec("P")
R = TypeVar("R")
Field = models.Field[Any, Any]

# What a game shows of its players. Their other fields are deferred.
_OF_A_PLAYER = {
    *["id", "name", "is_active", "is_barred", "is_guest", "owner_id"],
    *["rating", "deviation", "volatility", "rated_games", "last_rated_at"],
}


def compiled(build: Callable[P, models.QuerySet[Any, R]]) -> Callable[P, list[R]]:
    """Make a function that returns a queryset return its rows, and build its SQL only once.

    `build` is called with placeholders, so it may only hand its arguments to lookups, a collection
    to `__in`. Whatever changes, such as the time, must be an argument.
    """

    @lru_cache
    def prepare(*sizes: int | None) -> tuple[Any, Any, str, Sequence[Any]]:
        queryset = cast(Any, build)(*starmap(_Placeholder, enumerate(sizes)))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def run(*args: Any) -> list[R]:
        sizes = (len(arg) if isinstance(arg, list | tuple | set) else None for arg in args)
        queryset, compiler, sql, params = prepare(*sizes)
        values = (p.values_in(args) if isinstance(p, _Placeholder) else [p] for p in params)
        if not (rows := _execute(sql, *chain.from_iterable(values))):
            return []
        # Django makes of the rows what it would have, had its own compiler just fetched them.
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.execute_sql = lambda *_, **__: [rows]
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    return cast(Callable[P, list[R]], run)


class _Placeholder(models.Expression):
    """For the argument at a position, which if it has a size is a collection."""

    def __init__(self, position: int, size: int | None) -> None:
        super().__init__(models.Field())
        self.position, self.size = position, size

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        slots = ["%s"] * (1 if self.size is None else self.size)
        return f"({', '.join(slots) or 'NULL'})", [self]

    def values_in(self, args: Sequence[Any]) -> Iterable[Any]:
        value = args[self.position]
        if isinstance(value, datetime):
            return [connection.ops.adapt_datetimefield_value(value)]
        return [value] if self.size is None else value


def read_game(game_id: str, *, lock: bool) -> tuple[Game, list[Seat], list[str]]:
    """The game, its seats with their users, and the cells played, as of one moment."""
    if lock and connection.features.has_select_for_no_key_update:
        # Apart: a statement that has waited for a lock sees other rows as they were before.
        _execute("SELECT 1 FROM games_game WHERE id = %s FOR NO KEY UPDATE", game_id)
    if not (rows := _execute(_whole_game(), game_id, game_id)):
        raise Game.DoesNotExist(game_id)
    seat_at = len(_names(Game))
    user_at = seat_at + len(_names(Seat))
    game, seats = _build(Game, rows[0]), []
    for row in rows:
        seats.append(seat := _build(Seat, row[seat_at:]))
        user = _build(User, row[user_at:]) if seat.user_id else None
        seat._state.fields_cache = {"game": game, "user": user}
    moves = sorted((rows[0][-1] or "").split())
    return game, seats, [move[-2:] for move in moves]


def insert_move(game_id: str, ply: int, cell: str, played_at: datetime) -> None:
    sql = "INSERT INTO games_move (game_id, ply, cell, played_at) VALUES (%s, %s, %s, %s)"
    _execute(sql, game_id, ply, cell, connection.ops.adapt_datetimefield_value(played_at))


def update(row: Game | Seat, *names: str) -> None:
    """Store the named fields. A foreign key's name ends in `_id`."""
    sql, fields = _update(type(row), *names)
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    _execute(sql, *values, row.pk)


def values_of(game: Game) -> dict[str, Any]:
    return {name: getattr(game, name) for name in _names(Game)}


def session_stands(key: str, user_id: int | None) -> bool:
    """Whether the session has not ended, and its player, if it has one, is still active."""
    sql = "SELECT 1 FROM django_session WHERE session_key = %s AND expire_date > %s"
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    if user_id is None:
        return bool(_execute(sql, key, now))
    active = "EXISTS (SELECT 1 FROM accounts_user WHERE id = %s AND is_active)"
    return bool(_execute(f"{sql} AND {active}", key, now, user_id))


def read_heartbeat() -> tuple[Heartbeat, datetime] | None:
    """The stamp, and the time by the database's clock. SQLite's is this machine's."""
    clock = "clock_timestamp()" if connection.vendor == "postgresql" else "NULL"
    rows = _execute(
        f"SELECT {_selection(Heartbeat, 'h')}, {clock} FROM games_heartbeat h WHERE id = 1"
    )
    return (_build(Heartbeat, rows[0]), rows[0][-1] or timezone.now()) if rows else None


@cache
def _whole_game() -> str:
    """A row for each seat. The moves are one value, each with a number by which they sort."""
    joined = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    return f"""
        SELECT {_selection(Game, "g")}, {_selection(Seat, "s")}, {_selection(User, "u")},
            (SELECT {joined}((100 + ply) || cell, ' ') FROM games_move WHERE game_id = %s)
        FROM games_game g JOIN games_seat s ON s.game_id = g.id
        LEFT JOIN accounts_user u ON u.id = s.user_id WHERE g.id = %s
    """


@cache
def _update(model: type[models.Model], *names: str) -> tuple[str, list[Field]]:
    by_name = {field.attname: field for field in _fields(model)}
    fields = [by_name[name] for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", fields


def _build(model: type[M], row: Sequence[Any]) -> M:
    """From a row that begins with its `_selection`. As in unpickling, `__init__` is not run."""
    values = dict(zip(_names(model), row, strict=False))
    database = connections[DEFAULT_DB_ALIAS]  # Each use of `connection` would look it up.
    for name, column, convert in _converters(model):
        if values[name] is not None:
            values[name] = convert(values[name], column, database)
    built, state = model.__new__(model), ModelState()
    state.db, state.adding = DEFAULT_DB_ALIAS, False
    vars(built).update(values, _state=state)
    return built


def _execute(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "sqlite" and database.connection and not database.queries_logged:
        # Django's cursor would cost more than the statement. It is needed only to wait for a lock.
        try:
            with database.wrap_database_errors:
                return list(database.connection.execute(sql % (("?",) * len(values)), values))
        except OperationalError:
            if database.in_atomic_block:
                raise
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []


def _fields(model: type[models.Model]) -> list[Field]:
    fields = model._meta.concrete_fields
    return [field for field in fields if model is not User or field.attname in _OF_A_PLAYER]


@cache
def _selection(model: type[models.Model], alias: str) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in _fields(model))


@cache
def _names(model: type[models.Model]) -> list[str]:
    return [field.attname for field in _fields(model)]


@cache
def _converters(model: type[models.Model]) -> list[tuple[str, Any, Callable[..., Any]]]:
    """What Django would do to each column's value."""
    columns = (field.get_col(model._meta.db_table) for field in _fields(model))
    return [
        (column.target.attname, column, convert)
        for column in columns
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
