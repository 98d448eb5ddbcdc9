"""A move or a hint that the CPU could not find, or may not give."""

from django.db import transaction

from games.models.actors import Actor
from games.models.loaded_game import LoadedGame
from games.services import fair_play, guard
from games.services.changes import begin_turn, command, forget_awaited_hint, save
from games.services.refusals import GameRefusal
from infra.refusals import RefusalError


@transaction.atomic
def give_up(game_id: str, version: int, *, guarded: bool = False) -> None:
    """Stop waiting for the CPU, unless the game has moved on or the answer has come after all."""
    loaded = LoadedGame.lock(game_id)
    game, hint = loaded.game, loaded.hint
    if game.play_version == version and (game.awaits_cpu or (hint and not hint.cell)):
        game.awaits_cpu, game.cpu_failed, game.guarded = False, True, guarded
        forget_awaited_hint(loaded)
        save(loaded)


def retry(game_id: str, actor: Actor, version: int) -> LoadedGame:
    """Ask again for the CPU's move. A hint is asked for again in the usual way.

    A rated game may stand for weeks, so a move that is still withheld becomes a simple one. A win
    after that is no win over this opponent.
    """
    with command(game_id, actor, version) as loaded:
        if not (loaded.game.cpu_failed and loaded.mover.is_cpu):
            raise RefusalError(GameRefusal.NOT_AVAILABLE)
        fair_play.refuse_while_paused(loaded)
        plays_on = loaded.game.guarded and guard.is_guarded(loaded.position)
        begin_turn(loaded)
        loaded.game.guarded = plays_on
        loaded.game.assisted |= plays_on
    return loaded
