"""Keeping the engine from answering anyone about a rated game that is being played.

Nothing is stored for this, so a move does no work for it: whoever asks reads the games in play.
"""

import math
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Exists, OuterRef

from games.archive import explorer
from games.levels import Level
from games.models import Game, GameQuerySet, Move
from games.models.choices import Mode
from games.rules import Position, likeness
from games.services.refusals import GameRefusal
from infra.refusals import RefusalError

# A position is a common opening once so many finished games have reached it.
COMMON_FROM = 5
# It sees only the next stone of each side, as anyone does, so its move is no advice.
HARMLESS_RUNG = Level.BEGINNER.rung


def is_guarded(*positions: Position, known_at: datetime | None = None) -> bool:
    """Whether any of the positions is like that of a rated game between people, as it stands.

    So that no one can lock others out by parking a game, what came first stays open: a common
    opening, and positions that were `known_at` a time before that game began.
    """
    asked = {
        position: likeness.disguises(position)
        for position in positions
        if len(position.moves) >= likeness.LEAST_SHARED
    }
    if not asked:
        return False
    games = _rated_games_near([len(position.moves) for position in asked])
    if known_at:
        games = games.filter(created_at__lte=known_at)
    # A review asks about every stage of a game, and these rule most games out for all at once.
    unions = [reduce(or_, boards) for boards in zip(*asked.values(), strict=True)]
    for game_id, cells in games.cells().items():
        if not (likely := likeness.may_be_alike(stones := likeness.stones_after(cells), unions)):
            continue
        for position, disguises in asked.items():
            is_alike = any(likeness.are_alike(stones, disguises[index]) for index in likely)
            if is_alike and not _was_common(game_id, position, Position.after(cells)):
                return True
    return False


def refuse_guarded(*positions: Position, known_at: datetime | None = None) -> None:
    if is_guarded(*positions, known_at=known_at):
        raise RefusalError(GameRefusal.GUARDED)


def stages_of(game: Position) -> list[Position]:
    """The positions by which a whole game is judged. To begin like another game is no likeness."""
    plies = range(likeness.LEAST_SHARED_IF_PARTED, len(game.moves))
    return [*map(game.rewound, plies), game]


def _rated_games_near(stone_counts: list[int]) -> GameQuerySet:
    """Those with too few or too many stones to be alike are not read."""
    fewest = max(likeness.LEAST_SHARED, math.ceil(min(stone_counts) * likeness.LEAST_SHARE))
    most = math.floor(max(stone_counts) / likeness.LEAST_SHARE)
    games = Game.objects.live().filter(rated=True).exclude(mode=Mode.BOT)
    return games.filter(has_reached(fewest), ~has_reached(most + 1))


def has_reached(ply: int) -> Exists:
    return Exists(Move.objects.filter(game=OuterRef("pk"), ply=ply))


def _was_common(game_id: str, *positions: Position) -> bool:
    """Before the game began, or its player could make a position common by replaying it."""
    began = Game.objects.values_list("created_at", flat=True).get(pk=game_id)
    return any(explorer.was_reached(each, times=COMMON_FROM, before=began) for each in positions)
