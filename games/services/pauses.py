"""Pausing a player's CPU games for as long as they are in a timed game.

`fair_play` refuses the engine's moves from the timed game's first moment. This tells the pages, and
stops and restarts the CPU's turn. It follows the timed game's transaction instead of joining it,
which holds the players' locks and so may lock no other game.
"""

from django.db import transaction

from games.models import Game, GameQuerySet, Seat
from games.models.choices import Mode
from games.models.loaded_game import LoadedGame
from games.services.changes import begin_turn, forget_awaited_hint, save

# How many games one call changes, the latest played first: a player may have left any number.
AT_ONCE = 4
IN_A_SWEEP = 200


def update(user_ids: list[int]) -> None:
    """The games that these players may have on screen. The sweep does their others."""
    if Seat.objects.filter(user__in=user_ids, ended_at=None, mode=Mode.CPU).exists():
        _update(Game.objects.being_played_by(*user_ids), AT_ONCE)


def update_all() -> None:
    _update(Game.objects.all(), IN_A_SWEEP)


def _update(games: GameQuerySet, most: int) -> None:
    timed = Seat.objects.filter(game__in=Game.objects.on_the_clock()).values("user")
    due = Seat.objects.filter(user__in=timed, ended_at=None, mode=Mode.CPU).values("game")
    for outdated in (
        games.filter(paused=False, pk__in=due),
        games.filter(paused=True).exclude(pk__in=due),
    ):
        for game_id in list(
            outdated.order_by("-turn_began_at").values_list("pk", flat=True)[:most]
        ):
            _update_game(game_id)


@transaction.atomic
def _update_game(game_id: str) -> None:
    loaded = LoadedGame.lock(game_id)
    game, timed = loaded.game, Game.objects.on_the_clock().being_played_by(*loaded.user_ids)
    paused = not loaded.is_over and timed.exists()
    if paused == game.paused:
        return
    game.paused = paused
    if paused:
        game.awaits_cpu = False
        forget_awaited_hint(loaded)
    elif loaded.mover.is_cpu:
        begin_turn(loaded)
    save(loaded)
