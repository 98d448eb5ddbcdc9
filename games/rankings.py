"""Places in a long ranking, found without counting everyone ahead.

A sweep notes in Redis who stands at every STRIDE-th place, and places are counted from the nearest
such milestone. The first STRIDE are always exact; the others may be off by what changed since the
sweep. With no milestones, all are exact and the late ones slow.
"""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar, cast

import msgspec
from django.conf import settings
from django.db.models import Model, QuerySet
from redis import RedisError

from accounts.models import User
from games.live.groups import redis
from games.models import CpuWins

M = TypeVar("M", bound=Model)
Key = tuple[int | float, int]  # A score, and the id that settles ties.

STRIDE = 500
TRUSTED_SECONDS = 600


@dataclass
class Ranking(Generic[M]):
    """Rows by falling score. It has the two methods that a Paginator needs."""

    rows: QuerySet[M]
    score: str
    name: str = ""  # Only a named ranking has milestones.

    def __len__(self) -> int:
        passed = len(self._milestones)
        return passed * STRIDE + _count(self._from(passed))

    def __getitem__(self, places: slice) -> list[M]:
        passed = min(places.start // STRIDE, len(self._milestones))
        start, stop = places.start - passed * STRIDE, places.stop - passed * STRIDE
        parts = [part.values_list("pk", flat=True)[:stop] for part in self._from(passed)]
        ids = [pk for part in parts for pk in part][start:stop]
        found = self.rows.order_by().in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]

    def place_of(self, row: M) -> int:
        score = getattr(row, self.score)
        passed = bisect_right(self._milestones, (-score, row.pk), key=lambda key: (-key[0], key[1]))
        level = self.rows.filter(**{self.score: score}, pk__lt=row.pk)
        higher = self.rows.filter(**{f"{self.score}__gt": score})
        if not passed:
            return _count([higher, level]) + 1
        their_score, their_pk = self._milestones[passed - 1]
        if their_score == score:
            between = [level.filter(pk__gte=their_pk)]
        else:
            tied, _lower = self._from(passed)
            between = [tied, higher.filter(**{f"{self.score}__lt": their_score}), level]
        return passed * STRIDE + _count(between) + 1

    def set_milestones(self) -> None:
        [everyone] = self._from(0)
        keys = islice(everyone.values_list(self.score, "pk").iterator(), STRIDE, None, STRIDE)
        redis().set(self._redis_key, msgspec.json.encode(list(keys)), ex=TRUSTED_SECONDS)

    def _from(self, passed: int) -> list[QuerySet[M]]:
        """The rows from that many milestones on, in parts that are each one run of the index."""
        rows = self.rows.order_by(f"-{self.score}", "pk")
        if not passed:
            return [rows]
        score, pk = self._milestones[passed - 1]
        return [
            rows.filter(**{self.score: score}, pk__gte=pk),
            rows.filter(**{f"{self.score}__lt": score}),
        ]

    @cached_property
    def _milestones(self) -> list[Key]:
        with suppress(RedisError):
            if self.name and (stored := cast(str | None, redis().get(self._redis_key))):
                return msgspec.json.decode(stored, type=list[Key])
        return []

    @property
    def _redis_key(self) -> str:
        return f"{settings.REDIS_PREFIX}milestones:{self.name}"


def by_rating(among: list[int] | None = None) -> Ranking[User]:
    """Of the players with these ids, or of all."""
    if among is None:
        return Ranking(User.objects.ranked(), "standing", "rating")
    return Ranking(User.objects.ranked().filter(pk__in=among), "standing")


def by_cpu_wins(among: list[int] | None = None) -> Ranking[CpuWins]:
    rows = CpuWins.objects.filter(user__is_active=True).select_related("user")
    if among is None:
        return Ranking(rows, "merit", "cpu")
    return Ranking(rows.filter(pk__in=among), "merit")


def _count(parts: list[QuerySet[M]]) -> int:
    first, *others = (part.order_by().values("pk") for part in parts)
    return first.union(*others, all=True).count()
