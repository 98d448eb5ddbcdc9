"""Results, added up from stored games, so that a game counts once and by its latest result."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import datetime

from django.core.paginator import Page
from django.db.models import Count, F, Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.models import Seat
from games.models.actors import Actor
from games.models.choices import ONLINE_MODES, SIDES, Mode
from games.rules import Result
from games.standings.movers import past_places
from games.standings.rankings import RatingRanking, cpu_columns

COUNTED_MODES = [mode for mode in Mode if mode != Mode.LOCAL]
OUTCOMES = {
    "won": Q(result=F("side")),
    "lost": Q(result__in=SIDES) & ~Q(result=F("side")),
    "drawn": Q(result=Result.DRAW),
}


@dataclass(frozen=True)
class Tally:
    label: StrOrPromise
    won: int = 0
    lost: int = 0
    drawn: int = 0


def totals_of(user: User) -> defaultdict[str, Counter[str]]:
    """How often each of the OUTCOMES came about, for each mode, and each colour in online games."""
    seats = Seat.objects.held_by(Actor(user.pk)).counted()
    counts = {name: Count("pk", filter=condition) for name, condition in OUTCOMES.items()}
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in seats.values("mode", "side").annotate(**counts):
        results = {name: row[name] for name in OUTCOMES}
        totals[row["mode"]].update(results)
        if row["mode"] in ONLINE_MODES:
            totals[row["side"]].update(results)
    return totals


def results_of(user: User) -> dict[StrOrPromise, list[Tally]]:
    """Online games by mode and by colour, with no empty row or table."""
    totals = totals_of(user)
    # A bot has only one mode.
    modes = {} if user.is_bot else {mode.value: mode.label for mode in Mode if mode in ONLINE_MODES}
    tables: dict[StrOrPromise, list[Tally]] = {}
    for title, groups in [(_("By mode"), modes), (_("By colour"), SIDES)]:
        for group, label in groups.items():
            if totals[group].total():
                tables.setdefault(title, []).append(Tally(label, **totals[group]))
    return tables


def rating_history(user: User, most: int) -> list[tuple[datetime, float]]:
    """The rating before and after each of the latest rated games, oldest first."""
    seats = user.seats.filter(rating_after__isnull=False).order_by("-ended_at")
    steps = list(seats.values_list("ended_at", "rating_before", "rating_after")[:most])[::-1]
    ratings = [(at, before) for at, before, _after in steps[:1]]
    ratings += [(at, after) for at, _before, after in steps[:-1]]
    ratings += [(at, user.rating) for at, *_ratings in steps[-1:]]  # A refund may have moved it.
    return [(at, rating) for at, rating in ratings if at and rating is not None]


@dataclass(frozen=True)
class Place:
    rank: int
    user: User
    wins: tuple[int, ...] = ()  # Over each CPU level, the strongest first.
    rise: int | None = None  # In places, this week.
    is_new: bool = False  # It was not held as the week began.

    @property
    def distance(self) -> int:
        return abs(self.rise or 0)


def rating_places(ranking: RatingRanking, page: Page[User], viewer: User | None) -> list[Place]:
    """One page of the ranking, and the viewer's own place wherever it is."""
    places = [Place(rank, user) for rank, user in enumerate(page, start=page.start_index())]
    if viewer and viewer.is_ranked and all(place.user != viewer for place in places):
        places.append(Place(ranking.place_of(viewer), viewer))
    return sorted(places, key=lambda place: place.rank)


def with_rises(places: list[Place], among: list[int] | None) -> list[Place]:
    past = past_places([place.user.pk for place in places], among)
    return [
        replace(place, rise=before - place.rank)
        if (before := past.get(place.user.pk))
        else replace(place, is_new=place.user.pk in past)
        for place in places
    ]


def cpu_places(among: list[int] | None, viewer: User | None, most: int) -> list[Place]:
    """The best, and the viewer's own place wherever it is."""
    ids, *levels = cpu_columns(among) or [()]
    rows = list(range(min(most, len(ids))))
    if viewer and viewer.pk in ids:
        rows.append(ids.index(viewer.pk))
    shown = {ids[row]: (row + 1, tuple(wins[row] for wins in levels)) for row in rows}
    users = User.objects.active().in_bulk(shown)
    return [Place(rank, users[pk], wins) for pk, (rank, wins) in shown.items() if pk in users]
