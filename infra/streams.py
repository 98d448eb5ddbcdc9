"""Reading and writing any number of rows in constant memory."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from infra.database import planned_afresh

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])

ROWS_A_BATCH = 200
PIECE_CHARACTERS = 32 * 1024

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def in_batches(rows: Rows) -> Iterator[Rows]:
    """In the ascending order of their primary key, or of the one unique field that orders them.

    Unlike `QuerySet.iterator` it keeps no cursor open, so it may pause for as long as a reader
    takes, and go on in another thread.
    """
    [key] = rows.query.order_by or ["pk"]
    rows = rows.order_by(key)
    rest = keys = rows.values_list(key, flat=True)
    while batch := _first_batch(rest):
        yield rows.filter(**{f"{key}__in": batch})
        rest = keys.filter(**{f"{key}__gt": batch[-1]})


@planned_afresh()
def _first_batch(keys: Rows) -> list[Any]:
    return list(keys[:ROWS_A_BATCH])


def as_json(value: object, margin: str = "\n") -> Iterator[str]:
    """Indented JSON, bit by bit. A queryset or an iterator becomes an array."""
    if isinstance(value, QuerySet):
        value = (row for batch in in_batches(value) for row in batch)
    if isinstance(value, dict):
        (opening, closing), items = "{}", ((f"{_encode(k)}: ", v) for k, v in value.items())
    elif isinstance(value, list | Iterator):
        (opening, closing), items = "[]", (("", item) for item in value)
    else:
        yield _encode(value)
        return
    yield opening
    comma = ""
    for label, item in items:
        yield f"{comma}{margin} {label}"
        yield from as_json(item, f"{margin} ")
        comma = ","
    yield margin + closing if comma else closing


def in_pieces(texts: Iterable[str]) -> Iterator[str]:
    """Short texts joined, since each piece of a response waits for a turn among the pages."""
    piece = ""
    for text in texts:
        piece += text
        if len(piece) >= PIECE_CHARACTERS:
            yield piece
            piece = ""
    yield piece
