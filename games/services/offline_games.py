"""Storing a two-player game that was played on a device, with no server."""

from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac
from django.utils.http import int_to_base36

from games.models import Game, Move
from games.models.actors import Actor
from games.rules import Position
from games.services import play, start
from games.services.changes import begin_turn, command

ID_LENGTH = 14


def store(owner: Actor, key: str, position: Position) -> str:
    """Returns the game's id. The same key and moves are one game, however often they come."""
    game_id = _id_of(key, position)
    try:
        with transaction.atomic():
            _replay(start.start_local_game(owner, game_id), owner, position)
    except IntegrityError:
        if not Game.objects.filter(pk=game_id).exists():
            raise
    return game_id


def _id_of(key: str, position: Position) -> str:
    """Not of the owner, who may have signed in between two attempts."""
    digest = salted_hmac("offline game", f"{key} {position.notation}", algorithm="sha256")
    return int_to_base36(int(digest.hexdigest(), 16))[-ID_LENGTH:]


def _replay(game: Game, owner: Actor, position: Position) -> None:
    """All but the last move are one change, so that a long game holds no lock for longer."""
    *earlier, last = position.moves
    with command(game.pk, owner, game.version) as loaded:
        loaded.position = position.rewound(len(earlier))
        Move.objects.bulk_create(
            Move(game=game, ply=ply, cell=cell.name) for ply, cell in enumerate(earlier, start=1)
        )
        begin_turn(loaded)
    play.move(game.pk, owner, loaded.game.version, last.name)
