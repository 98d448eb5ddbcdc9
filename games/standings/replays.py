"""Good recent games, to show while no timed one is being played."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, Max, OuterRef

from accounts.glicko import Rating
from accounts.models import Block
from games.models import Game, Move, Seat
from games.models.choices import ONLINE_MODES, Mode, Unrated
from games.rules import Ending, Side

# No index holds all games by time, so only so many of the newest seats are gone through.
SEATS_SEARCHED = 5000
CANDIDATES = 24
FEWEST_MOVES = 7  # Those of the quickest four.


@dataclass(frozen=True)
class Replay:
    game: Game
    moves: list[str]
    players: dict[str, dict[str, Any]]  # As in `live_games`, with the ratings of the game's time.


def replays(viewer_id: int | None, most: int) -> list[Replay]:
    """The strongest first, by the weaker player, and each pair's second game after all firsts."""
    games: defaultdict[str, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(game__in=_candidates()).select_related("user", "game"):
        if seat.user and seat.user.is_active and not (seat.user.is_barred or seat.used_engine):
            games[seat.game_id].append(seat)
    pairs = [seats for seats in games.values() if len(seats) == 2]
    if not pairs:
        return []
    everyone = {viewer_id, *(seat.user_id for seats in pairs for seat in seats)}
    apart = Block.objects.pairs_among(*filter(None, everyone))
    met: Counter[frozenset[int | None]] = Counter()
    turns = []
    for seats in sorted(pairs, key=_strength, reverse=True):
        pair = frozenset(seat.user_id for seat in seats)
        if not any(blocked <= pair | {viewer_id} for blocked in apart):
            met[pair] += 1
            turns.append((met[pair], seats))
    chosen = [seats for _, seats in sorted(turns, key=lambda turn: turn[0])[:most]]
    moves = Game.objects.filter(pk__in=[seats[0].game_id for seats in chosen]).cells()
    return [
        Replay(seats[0].game, moves[seats[0].game_id], {seat.side: _player(seat) for seat in seats})
        for seats in chosen
    ]


def _candidates() -> list[str]:
    """The newest games between people that were decided on the board."""
    newest = Seat.objects.aggregate(newest=Max("pk", default=0))["newest"]
    seats = Seat.objects.filter(
        Exists(Move.objects.filter(game=OuterRef("game"), ply=FEWEST_MOVES)),
        pk__gt=newest - SEATS_SEARCHED,
        side=Side.BLUE,
        mode__in=[mode for mode in ONLINE_MODES if mode != Mode.BOT],
        game__ending__in=[Ending.FOUR, Ending.THREE],
    ).exclude(game__unrated_because=Unrated.VOIDED)
    return list(seats.order_by("-pk").values_list("game", flat=True)[:CANDIDATES])


def _strength(seats: list[Seat]) -> tuple[float, int]:
    return min(seat.rating_before or 0 for seat in seats), seats[0].pk


def _player(seat: Seat) -> dict[str, Any]:
    return {
        "name": seat.user and seat.user.public_name,
        "rating": seat.rating_before and round(seat.rating_before),
        "provisional": Rating(deviation=seat.deviation_before or 0).provisional,
    }
