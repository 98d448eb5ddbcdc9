"""Results, added up from stored games, so that a game counts once and by its latest result."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.core.paginator import Page
from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from games.choices import LEVELS, SIDES, Mode
from games.levels import Level
from games.models import Seat
from games.players import Player
from games.rules import Result

OUTCOMES = {
    "won": Q(game__result=F("side")),
    "lost": Q(game__result__in=SIDES) & ~Q(game__result=F("side")),
    "drawn": Q(game__result=Result.DRAW),
}


@dataclass(frozen=True)
class Tally:
    label: StrOrPromise
    won: int = 0
    lost: int = 0
    drawn: int = 0


def results_of(user: User) -> dict[StrOrPromise, list[Tally]]:
    """Tables by mode, colour and level."""
    seats = Seat.objects.held_by(Player(user.pk)).counted()
    counts = {name: Count("pk", filter=condition) for name, condition in OUTCOMES.items()}
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in seats.values("game__mode", "side", "game__level").annotate(**counts):
        for group in (row["game__mode"], row["side"], row["game__level"]):
            totals[group].update({name: row[name] for name in OUTCOMES})
    modes = {mode.value: mode.label for mode in Mode if mode != Mode.LOCAL}
    tables = {_("By mode"): modes, _("By colour"): SIDES, _("By CPU level"): LEVELS}
    return {
        title: [Tally(label, **totals[group]) for group, label in groups.items()]
        for title, groups in tables.items()
    }


def rating_history(user: User, most: int) -> list[float]:
    """The rating before and after each of the latest rated games, oldest first."""
    seats = user.seats.filter(rating_after__isnull=False).order_by("-game__ended_at")
    steps = list(seats.values_list("rating_before", "rating_after")[:most])[::-1]
    ratings = [before for before, _after in steps[:1]] + [after for _before, after in steps]
    return [rating for rating in ratings if rating is not None]


@dataclass(frozen=True)
class Place:
    rank: int
    user: User
    wins: tuple[int, ...] = ()  # Over each CPU level, the strongest first.


def rating_places(among: QuerySet[User], page: Page[User], viewer: User | None) -> list[Place]:
    """One page of the ranking, and the viewer's own place wherever it is."""
    places = [Place(rank, user) for rank, user in enumerate(page, start=page.start_index())]
    if viewer and viewer.rated_games and all(place.user != viewer for place in places):
        places.append(Place(rank_among(among, viewer), viewer))
    return sorted(places, key=lambda place: place.rank)


def rank_among(among: QuerySet[User], user: User) -> int:
    ahead = Q(standing__gt=user.standing) | Q(standing=user.standing, pk__lt=user.pk)
    return among.filter(ahead).count() + 1


def cpu_places(among: QuerySet[User], viewer: User | None, most: int) -> list[Place]:
    """Wins without undo or hint. One win over a level outranks any number over those below."""
    levels = [level.value for level in reversed(Level)]
    wins = Seat.objects.counted().filter(
        OUTCOMES["won"], game__mode=Mode.CPU, game__assisted=False, user__in=among
    )
    counts = {level: Count("pk", filter=Q(game__level=level)) for level in levels}
    ranking = wins.values("user").annotate(**counts).order_by(*(f"-{n}" for n in levels), "user")
    rows = [
        (rank, row)
        for rank, row in enumerate(ranking.values_list("user", *levels), start=1)
        if rank <= most or (viewer and row[0] == viewer.pk)
    ]
    users = User.objects.in_bulk([row[0] for _rank, row in rows])
    return [Place(rank, users[row[0]], row[1:]) for rank, row in rows]
