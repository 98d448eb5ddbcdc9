"""Blue's advantage on this site: what ratings allow for it, and who has had it too often."""

from django.db.models import FilteredRelation, Q, QuerySet

from accounts.advantage import DEFAULT, LONGEST_LEAD, RatedGame, blue_lead
from accounts.glicko import Rating
from games.models import FittedAdvantage, Game, Seat, sql
from games.models.choices import ONLINE_MODES, Mode
from games.rules import Side

LATEST_GAMES = 50_000
REMEMBERED_COLOURS = 500
_AGAINST_PEOPLE = [mode for mode in ONLINE_MODES if mode != Mode.BOT]


def current() -> int:
    return next(iter(_fitted()), DEFAULT)


def adopt(points: int) -> None:
    """For the games that start from now on. Each game keeps the advantage that it began with."""
    FittedAdvantage.objects.update_or_create(pk=1, defaults={"points": points})


def restore_default() -> None:
    FittedAdvantage.objects.all().delete()


def had_blue(user_id: int, *, rated: bool = True, swap_rule: bool = False) -> list[bool]:
    """The player's latest games against people that bear on one with these terms, latest first.

    A casual game bears on no rated one, and a game with the swap rule on none without it.
    """
    sides = _latest_sides(user_id, {True, rated}, {False, swap_rule})
    return [side == Side.BLUE for side in sides]


def is_overdrawn(blue_id: int, red_id: int) -> bool:
    """Of two who have both had Blue too often, one must still be able to take it."""
    lead = blue_lead(had_blue(blue_id))
    return lead >= LONGEST_LEAD and lead > blue_lead(had_blue(red_id))


def games_to_fit() -> list[RatedGame]:
    """The latest rated games between people without the swap rule."""
    games = (
        Game.objects.filter(rated=True, swap_rule=False)
        .exclude(mode=Mode.BOT)
        .alias(
            blue=FilteredRelation("seats", condition=Q(seats__side=Side.BLUE)),
            red=FilteredRelation("seats", condition=Q(seats__side=Side.RED)),
        )
        .filter(blue__deviation_before__isnull=False, red__deviation_before__isnull=False)
        .order_by("-ended_at")
    )
    ratings = [f"{side}__{name}_before" for side in Side for name in ("rating", "deviation")]
    return [
        RatedGame(Rating(*row[:2]), Rating(*row[2:]), Game(result=result).score_of(Side.BLUE))
        for result, *row in games.values_list("result", *ratings)[:LATEST_GAMES]
    ]


@sql.compiled
def _fitted() -> QuerySet[FittedAdvantage, int]:
    return FittedAdvantage.objects.values_list("points", flat=True)


@sql.compiled
def _latest_sides(user_id: int, rated: set[bool], swap_rule: set[bool]) -> QuerySet[Seat, str]:
    """The latest are found in the index, so that only their games are read."""
    seats = Seat.objects.filter(user=user_id, mode__in=_AGAINST_PEOPLE).played()
    latest = Seat.objects.filter(pk__in=seats.order_by("-pk").values("pk")[:REMEMBERED_COLOURS])
    alike = latest.filter(game__rated__in=rated, game__swap_rule__in=swap_rule)
    return alike.order_by("-pk").values_list("side", flat=True)
