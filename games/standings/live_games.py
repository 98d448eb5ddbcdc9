"""The online games that are being played, as lists of them show each."""

from typing import Any

from django.core.cache import cache
from django.db.models import Count, Max, Q, QuerySet, Sum

from accounts.models import User
from games.models import Game, GameQuerySet, Seat, sql
from games.rules.clock import MOVE_TIMES, is_timed

MOST_SHOWN = 24
SLOW_ORDER_SECONDS = 30
_PLAYER_FIELDS = [
    *["name", "is_active", "is_guest", "owner"],
    *["rating", "deviation", "volatility", "last_rated_at"],
]

Summary = dict[str, Any]


def strongest_first(games: GameQuerySet) -> GameQuerySet:
    """By the sum of the players' ratings."""
    # By their ids, or for the grouping SQLite would go through every stored game.
    games = Game.objects.filter(pk__in=games.values("pk"))
    return games.alias(strength=Sum("seats__user__rating", default=0)).order_by("-strength", "pk")


def showcase(games: GameQuerySet, most: int = MOST_SHOWN) -> dict[str, Any]:
    """How many of the games are live, and the strongest. Slow ones fill what room is left."""
    is_slow = Q(pace__in=list(MOVE_TIMES))
    slow = games.live().filter(is_slow)
    counted = games.live().aggregate(
        live=Count("pk"), slow=Count("pk", filter=is_slow), newest=Max("created_at", filter=is_slow)
    )
    count, newest, playing = counted["slow"], counted["newest"], counted["live"] - counted["slow"]
    shown = _first_ids(games.on_the_clock(), most) if playing else []
    if count and playing < most:
        # There may be very many. A start or an end changes the key, so only their order can be old.
        key = f"slow-games:{most}:{count}:{newest.timestamp()}"
        shown += cache.get_or_set(key, lambda: _first_ids(slow, most), SLOW_ORDER_SECONDS) or []
    return {"playing": playing, "slow": count, "games": summaries(shown[:most])}


def summaries(game_ids: list[str]) -> list[Summary]:
    """What small boards show of these games, in the order given."""
    moves = Game.objects.filter(pk__in=game_ids).cells()
    seats = _seats(list(moves))
    players = {user.pk: _player(user) for user in _users([user_id for *_, user_id in seats])}
    found: dict[str, Summary] = {}
    for pk, pace, side, user_id in seats:
        summary = {"id": pk, "pace": pace, "timed": is_timed(pace), "moves": moves[pk]}
        player = players.get(user_id) or _player(None)
        found.setdefault(pk, summary).setdefault("players", {})[side] = player
    return [found[game_id] for game_id in game_ids if game_id in found]


@sql.compiled
def _seats(game_ids: list[str]) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(game__in=game_ids).values_list("game", "game__pace", "side", "user")


@sql.compiled
def _users(user_ids: list[int]) -> QuerySet[User]:
    return User.everyone.filter(pk__in=user_ids).only(*_PLAYER_FIELDS)


def _first_ids(games: GameQuerySet, most: int) -> list[str]:
    return list(strongest_first(games).values_list("pk", flat=True)[:most])


def _player(user: User | None) -> dict[str, Any]:
    return {
        "name": user and user.public_name,
        "bot": bool(user and user.is_bot),
        "rating": user and round(user.rating),
        "provisional": bool(user and user.glicko.provisional),
    }
