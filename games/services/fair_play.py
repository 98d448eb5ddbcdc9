"""When a player may have the engine's help."""

from django.db import transaction

from accounts.refusals import RefusalError
from games.choices import Mode
from games.models import Game, Seat
from games.players import Player
from games.refusals import Reason
from games.rules import Position
from games.rules.symmetry import lies_within, shape
from games.services.changes import save
from games.table import Table

# Every game passes through the empty board and most through e5, so those say nothing by themselves.
TELLING_PLIES = 2
# The best line from a position this close would run through the game's own.
NEARBY_PLIES = 3


def refuse_help(player: Player, position: Position) -> None:
    """Refuse during a timed game, and on the position of an unfinished rated one."""
    if not player.user_id:
        return
    live = list(Game.objects.live().being_played_by(player.user_id))
    if any(game.pace for game in live):
        raise RefusalError(Reason.HELP_WHILE_TIMED)
    if any(game.rated and _helps_with(game.pk, position) for game in live):
        raise RefusalError(Reason.HELP_ON_RATED)


def grant_help(player: Player, position: Position) -> None:
    """As `refuse_help`; and the player's CPU games that this helps with become assisted."""
    refuse_help(player, position)
    unaided = Seat.objects.held_by(player).unfinished().filter(mode=Mode.CPU)
    for game_id in unaided.filter(game__assisted=False).values_list("game", flat=True):
        if _helps_with(game_id, position):
            with transaction.atomic():
                table = Table.lock(game_id)
                table.game.assisted = True
                save(table)


def _helps_with(game_id: str, position: Position) -> bool:
    """Whether the position is the game's, is a few stones from it, or was reached through it."""
    current = Table.read(game_id).position
    fewer, more = sorted([current, position], key=lambda either: len(either.moves))
    if len(fewer.moves) < TELLING_PLIES:
        return shape(position) == shape(current)
    if len(more.moves) - len(fewer.moves) <= NEARBY_PLIES:
        return lies_within(fewer, more)
    return shape(position.rewound(len(current.moves))) == shape(current)
