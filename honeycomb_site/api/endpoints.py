"""The read API. Each endpoint asks what a page asks, as a visitor who is not signed in."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.encoding import escape_uri_path
from django.utils.http import urlencode
from ninja import Field, Query, Router
from ninja.errors import HttpError
from pydantic import field_validator

from accounts.models import User
from cpu.puzzles import collection
from cpu.study.explorer import verdicts
from games.archive.explorer import explore
from games.archive.filters import find_player
from games.models import Game
from games.models.actors import Actor
from games.models.loaded_game import LoadedGame
from games.records.reader import read_position
from games.records.record import RecordError
from games.rendering.snapshots import Snapshot, board_state, snapshot_for
from games.standings import statistics
from games.standings.live_games import showcase
from games.standings.rankings import PLACES_A_PAGE, RatingRanking
from games.state import Side
from games.views.standings import GAMES_A_PAGE
from honeycomb_site.api import cursors, history, schemas
from infra.database import planned_afresh
from infra.http import absolute_url
from infra.unicode import fold
from matchmaking.arenas.standings import standings
from matchmaking.arenas.views.pages import MOST_LISTED
from matchmaking.models import Arena

ERRORS = frozenset({400, 404, 429, 503})
MOST_GAMES_A_PAGE = 50
MOST_PAGES = 1_000_000

router = Router()


def _or_error(schema: type) -> dict[Any, Any]:
    return {HTTPStatus.OK.value: schema, ERRORS: schemas.Error}


class HistoryQuery(schemas.Described):
    limit: int = Field(GAMES_A_PAGE, ge=1, le=MOST_GAMES_A_PAGE)
    """How many games a page holds."""
    cursor: str | None = Field(None, pattern=cursors.PATTERN)
    """Where to go on. Take it from `next`."""


class ExplorerQuery(schemas.Described):
    moves: str = ""
    """Those that lead to the position, as in `e5d4`. None is the empty board."""
    player: str = ""
    """Count only the games of the player with this name."""
    side: Side | None = None
    """Only those in which they had this side, after any swap. Alone, it leaves out no game."""

    @field_validator("side", mode="before")
    @classmethod
    def _as_typed(cls, side: str) -> str | None:
        """As a history's filter reads it: in any case or width, and empty for either."""
        return fold(side) or None


class LeaderboardQuery(schemas.Described):
    bots: bool = False
    """Rank the bots instead of the people."""
    page: int = Field(1, ge=1, le=MOST_PAGES)


@router.get("games/live", response=_or_error(schemas.LiveGames))
def live_games(request: HttpRequest) -> dict[str, Any]:
    """The games that `/watch/` shows: those of the strongest players, with timed ones first."""
    shown = showcase(Game.objects.all())
    games = LoadedGame.read_many([summary["id"] for summary in shown["games"]])
    return shown | {"games": [snapshot_for(loaded, Actor()) for loaded in games]}


@router.get("games/{id}", response=_or_error(Snapshot))
def game(request: HttpRequest, id: str) -> Snapshot:  # noqa: A002  (As the schema names it.)
    """Any game, finished or not. To follow one, open its socket instead."""
    try:
        return snapshot_for(LoadedGame.read(id), Actor())
    except Game.DoesNotExist:
        raise HttpError(HTTPStatus.NOT_FOUND, "There is no such game.") from None


@router.get("players/{name}", response=_or_error(schemas.Player))
def player(request: HttpRequest, name: str) -> dict[str, Any]:
    """A player's rating and results. The name's case and width do not matter."""
    user = _player_named(name)
    rank = RatingRanking(bots=user.is_bot).place_of(user) if user.is_ranked else None
    totals = statistics.totals_of(user)
    results = {
        mode.value: {outcome: totals[mode][outcome] for outcome in statistics.OUTCOMES}
        for mode in statistics.COUNTED_MODES
    }
    owner = user.owner and user.owner.public_name
    return _ranked_player(user, rank) | {"owner": owner, "results": results}


@router.get(
    "players/{name}/games",
    response=_or_error(schemas.History),
    openapi_extra={"parameters": history.parameters()},
)
@planned_afresh()
def player_games(request: HttpRequest, name: str, query: Query[HistoryQuery]) -> dict[str, Any]:
    """A player's finished online games, the newest first."""
    user = _player_named(name)
    seats = history.filter_of(request).history_of(user)
    if query.cursor:
        seats = cursors.after(query.cursor, seats)
    found = list(seats[: query.limit + 1])
    page = found[: query.limit]
    return {
        "games": [
            snapshot_for(loaded, Actor()) | {"ended_at": loaded.game.ended_at}
            for loaded in LoadedGame.read_many([seat.game_id for seat in page])
        ],
        "next": _address(request, cursor=cursors.cursor_at(page[-1])) if found != page else None,
    }


@router.get("explorer", response=_or_error(schemas.Exploration))
def explorer(request: HttpRequest, query: Query[ExplorerQuery]) -> dict[str, Any]:
    """What was played in a position, in finished online games between people.

    Every orientation and move order of a position counts, and the answer is in yours.
    """
    try:
        with translation.override("en"):
            position = read_position(query.moves)
    except RecordError as error:
        raise HttpError(HTTPStatus.BAD_REQUEST, f"moves: {error}") from None
    user = _player_named(query.player) if query.player.strip() else None
    found = explore(position, user, query.side or "")
    proved = verdicts(Actor(), position, (move.cell for move in found.moves))
    moves = [
        vars(move) | {"games": move.games, "verdict": proved.get(move.cell)} for move in found.moves
    ]
    return vars(found) | {"moves": moves}


@router.get("leaderboard", response=_or_error(schemas.Leaderboard))
def leaderboard(request: HttpRequest, query: Query[LeaderboardQuery]) -> dict[str, Any]:
    """Players by rating, 50 a page."""
    start = (query.page - 1) * PLACES_A_PAGE
    found = RatingRanking(bots=query.bots)[start : start + PLACES_A_PAGE + 1]
    page = found[:PLACES_A_PAGE]
    return {
        "players": [_ranked_player(user, rank) for rank, user in enumerate(page, start + 1)],
        "next": _address(request, page=str(query.page + 1)) if found != page else None,
    }


@router.get("arenas", response=_or_error(schemas.Arenas))
def arenas(request: HttpRequest) -> dict[str, Any]:
    """The listed arenas that are running or to come, the soonest first."""
    return {"arenas": Arena.objects.listed().select_related("organiser")[:MOST_LISTED]}


@router.get("arenas/{id}", response=_or_error(schemas.ArenaStandings))
def arena(request: HttpRequest, id: str) -> dict[str, Any]:  # noqa: A002
    """An arena and its standings. As with its page, whoever has the id may see it."""
    if found := Arena.objects.visible().filter(pk=id).first():
        return {"arena": found, "standings": standings(found)}
    raise HttpError(HTTPStatus.NOT_FOUND, "There is no such arena.")


@router.get("puzzles/daily", response=_or_error(schemas.Puzzle))
def daily_puzzle(request: HttpRequest) -> dict[str, Any]:
    """Today's puzzle, without its solution."""
    puzzle = collection.daily(today := timezone.localdate())
    return {"id": puzzle.id, "day": today, "grade": puzzle.grade} | board_state(puzzle.position)


def _player_named(name: str) -> User:
    if user := find_player(name):
        return user
    raise HttpError(HTTPStatus.NOT_FOUND, "There is no such player.")


def _ranked_player(user: User, rank: int | None) -> dict[str, Any]:
    rating = user.glicko
    return {
        "name": user.name,
        "bot": user.is_bot,
        "rank": rank,
        "rating": round(rating.value),
        "deviation": round(rating.deviation),
        "provisional": rating.provisional,
        "rated_games": user.rated_games,
    }


def _address(request: HttpRequest, **changes: str) -> str:
    """The request's own, with some parameters changed."""
    query = urlencode(request.GET.dict() | changes)
    return absolute_url(request, f"{escape_uri_path(request.path)}?{query}")
