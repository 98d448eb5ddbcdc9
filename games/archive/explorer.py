"""What people have played in a position, read from the index of positions."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from heapq import nlargest

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Block, User
from games.archive import keys
from games.models import Game, IndexedGame, Occurrence, PositionTally, Seat
from games.models.positions import Counts
from games.rules import CELLS, Cell, Position, Result, Side

GAMES_A_LIST = 4

# A game in a position: its rating, its number in the index, its next move, result, Blue and Red.
_Row = tuple[int, int, int | None, str, int | None, int | None]


@dataclass(frozen=True)
class PlayedMove:
    """It stands for every move that leads to the same position, in whatever orientation."""

    cell: str
    blue: int
    draws: int
    red: int

    @property
    def games(self) -> int:
        return self.blue + self.draws + self.red


@dataclass(frozen=True)
class ListedGame:
    game: Game
    blue: Seat
    red: Seat
    moves: list[str]  # All of them, turned so that they pass through the position as it was asked.
    best: bool
    latest: bool


@dataclass(frozen=True)
class Exploration:
    total: int  # The games that reached the position. Some may have ended there.
    moves: list[PlayedMove]  # The most played first.
    games: list[ListedGame]  # The best, and then the latest that are not among them.
    too_deep: bool = False


def explore(
    position: Position, player: User | None = None, side: str = "", *, reader_id: int | None = None
) -> Exploration:
    """Over everyone's games, or one player's. `side` is the one that the player ended with.

    The games of those whom a block keeps from the reader are counted, but not listed. The chosen
    player's are, as on their profile, or the empty list would tell of their block.
    """
    moves = _names(position)
    if len(moves) > keys.DEPTH:
        return Exploration(0, [], [], too_deep=True)
    hidden = Block.objects.kept_from(reader_id) - {player and player.pk} if reader_id else set()
    occurrences = Occurrence.objects.filter(position=(key := keys.key(moves)))
    tally = PositionTally.objects.filter(position=key).first()
    if not tally:
        few = occurrences.filter(_played_by(player, side, "indexed_game__") if player else Q())
        of_the_game = [f"indexed_game__{name}" for name in ("result", "blue", "red")]
        rows = list(few.values_list("rating", "indexed_game", "move", *of_the_game))
    elif player:
        rows = _rows_among(IndexedGame.objects.filter(_played_by(player, side)), occurrences)
    else:
        numbers = _without(hidden, occurrences).values_list("indexed_game", flat=True)
        best = list(numbers.order_by("-rating", "-indexed_game")[:GAMES_A_LIST])
        latest = list(numbers.order_by("-indexed_game")[:GAMES_A_LIST])
        return _exploration(moves, tally.counts, best, latest)
    shown = [row for row in rows if hidden.isdisjoint(row[4:])]
    best = [row[1] for row in nlargest(GAMES_A_LIST, shown)]
    latest = nlargest(GAMES_A_LIST, (row[1] for row in shown))
    return _exploration(moves, Counter(row[2:4] for row in rows), best, latest)


def reached(position: Position, player: User) -> Exists:
    """A filter for a player's seats: their game is in the index, and passed through this position.

    Naming the player spares the database everyone else's games of a common position.
    """
    theirs = Occurrence.objects.filter(_played_by(player, "", "indexed_game__"))
    return Exists(
        theirs.filter(position=keys.key(_names(position)), indexed_game__game=OuterRef("game"))
    )


def was_reached(position: Position, *, times: int, before: datetime) -> bool:
    """Whether at least so many games that ended before then passed through this position."""
    if len(position.moves) > keys.DEPTH:
        return False
    oldest = Occurrence.objects.filter(position=keys.key(_names(position))).order_by("indexed_game")
    last_needed = Subquery(oldest.values("indexed_game")[times - 1 : times])
    return IndexedGame.objects.filter(pk=last_needed, game__ended_at__lt=before).exists()


def _played_by(player: User, side: str, through: str = "") -> Q:
    if side:
        return Q((through + side, player))
    return _played_by(player, Side.BLUE, through) | _played_by(player, Side.RED, through)


def _without(user_ids: set[int], occurrences: QuerySet[Occurrence]) -> QuerySet[Occurrence]:
    theirs = IndexedGame.objects.filter(Q(blue__in=user_ids) | Q(red__in=user_ids))
    return occurrences.filter(~Exists(theirs.filter(pk=OuterRef("indexed_game"))))


def _rows_among(games: QuerySet[IndexedGame], occurrences: QuerySet[Occurrence]) -> list[_Row]:
    """One lookup for each of the games. In a join, a database may walk everyone's.

    A subquery gives one value, so the rating and the move come packed.
    """
    no_move, base = len(CELLS), len(CELLS) + 1
    packed = occurrences.filter(indexed_game=OuterRef("pk")).values_list(
        F("rating") * base + Coalesce("move", no_move)
    )
    rows = games.values_list("pk", Subquery(packed), "result", "blue", "red")
    return [
        (found // base, pk, None if found % base == no_move else found % base, result, blue, red)
        for pk, found, result, blue, red in rows
        if found is not None
    ]


def _exploration(
    moves: list[str], counts: Counts, best: list[int], latest: list[int]
) -> Exploration:
    return Exploration(counts.total(), _played(moves, counts), _listed(moves, best, latest))


def _played(moves: list[str], counts: Counts) -> list[PlayedMove]:
    free = [cell for cell in CELLS if cell.name not in moves]
    leads_to = {cell: keys.key([*moves, cell.name]) for cell in free}
    first_to = {leads_to[cell]: cell for cell in reversed(free)}
    way = keys.to_standard(moves)[0]
    results: dict[Cell, Counter[str]] = defaultdict(Counter)
    for (move, result), games in counts.items():
        if move is not None:
            results[first_to[leads_to[CELLS[way.index(move)]]]][result] += games
    played = (
        PlayedMove(cell.name, tally[Result.BLUE], tally[Result.DRAW], tally[Result.RED])
        for cell, tally in results.items()
    )
    return sorted(played, key=lambda move: (-move.games, move.cell))


def _listed(moves: list[str], best: list[int], latest: list[int]) -> list[ListedGame]:
    numbers = list(dict.fromkeys(best + latest))
    ids = dict(IndexedGame.objects.filter(pk__in=numbers).values_list("pk", "game"))
    found = Game.objects.filter(pk__in=ids.values())
    games, cells = found.with_seats().in_bulk(), found.cells()

    def listed(number: int) -> ListedGame:
        game = games[ids[number]]
        blue, red = sorted(game.seats.all(), key=lambda seat: seat.side != Side.BLUE)
        turned = _turned(cells[game.pk], to=moves)
        return ListedGame(game, blue, red, turned, number in best, number in latest)

    return list(map(listed, numbers))


def _turned(game: list[str], to: list[str]) -> list[str]:
    """Where the position leaves a choice, the game goes on with the move as it is listed."""
    back = keys.to_standard(to)[0].index
    lines = (
        [CELLS[back(way[Cell.named(name).index])].name for name in game]
        for way in keys.to_standard(game[: len(to)])
    )
    return min(lines, key=lambda line: (line[len(to) : len(to) + 1], line[: len(to)] != to, line))


def _names(position: Position) -> list[str]:
    return [cell.name for cell in position.moves]
