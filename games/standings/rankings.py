"""The leaderboard's two orders, and a player's place in each."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.db.models import Count, Q
from django.utils import timezone

from accounts.glicko import PROVISIONAL_ABOVE
from accounts.models import User
from games.levels import RUNGS, Level
from games.models import LadderWin

PLACES_A_PAGE = 50
CPU_LEVELS = list(reversed(Level))


class RatingRanking:
    """Established players by rating, then provisional ones.

    Who is established changes with the time, so no index holds the whole order. Each half is one
    pass over the index by rating, where a single query would have to sort every player.
    """

    def __init__(self, among: list[int] | None = None, *, bots: bool = False) -> None:
        players = User.objects.ranked(bots=bots)
        if among is not None:
            players = players.filter(pk__in=among)
        self._now = timezone.now()
        sure = Q(deviation__lte=PROVISIONAL_ABOVE) & ~Q(established_until__lte=self._now)
        self._players = players
        self._established, self._provisional = players.filter(sure), players.exclude(sure)

    def __len__(self) -> int:
        return self._players.count()

    def __getitem__(self, places: slice) -> list[User]:
        ahead = self._established_count
        first = self._established[min(places.start, ahead) : min(places.stop, ahead)]
        rest = self._provisional[max(places.start - ahead, 0) : max(places.stop - ahead, 0)]
        # By their ids, so that the places before are skipped in the index alone.
        halves = (User.objects.filter(pk__in=half.values("pk")) for half in (first, rest))
        return [player for half in halves for player in half.order_by("-rating", "pk")]

    def page(self, number: str | None) -> Page[User]:
        return Paginator(cast(Sequence[User], self), PLACES_A_PAGE).get_page(number)

    def place_of(self, player: User) -> int:
        better = Q(rating__gte=player.rating) & ~Q(rating=player.rating, pk__gte=player.pk)
        if player.glicko_at(self._now).provisional:
            return self._established_count + self._provisional.filter(better).count() + 1
        return self._established.filter(better).count() + 1

    @cached_property
    def _established_count(self) -> int:
        return self._established.count()


def cpu_ranking(among: list[int] | None = None) -> list[tuple[int, ...]]:
    """Each winner's id, and their wins over each of CPU_LEVELS.

    One win over a level outranks any number over those below.
    """
    counts = {each.value: Count("pk", filter=Q(rung__in=_rungs(each))) for each in CPU_LEVELS}
    wins = LadderWin.objects.filter(user__in=User.objects.active().filter(is_barred=False))
    if among is not None:
        wins = wins.filter(user__in=among)
    order = [f"-{name}" for name in counts]
    return list(wins.values_list("user").annotate(**counts).order_by(*order, "user"))


def cpu_columns(among: list[int] | None) -> list[Sequence[int]]:
    """The ids of `cpu_ranking`, and then each level's wins.

    Everyone's are kept a second for each thousand winners, so that they cost a large site no more
    than a small one. As arrays they leave the cache at once, where rows would be unpickled singly.
    """
    if among is not None:
        return list(zip(*cpu_ranking(among), strict=True))
    columns: list[Sequence[int]] | None = cache.get("cpu-ranking")
    if columns is None:
        ranking = cpu_ranking()
        columns = [array("q", column) for column in zip(*ranking, strict=True)]
        cache.set("cpu-ranking", columns, timeout=len(ranking) // 1000)
    return columns


def _rungs(level: Level) -> list[int]:
    return [rung for rung in RUNGS if Level.at_or_below(rung) is level]
