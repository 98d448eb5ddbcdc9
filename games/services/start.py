"""Starting games."""

import logging
import secrets
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import friends
from accounts.models import User
from games import signals
from games.levels import TOP_RUNG, Level
from games.models import Game, Move, Seat, new_game_id, site_clock, sql
from games.models.actors import Actor
from games.models.choices import Colour, Mode, Unrated
from games.models.loaded_game import LoadedGame
from games.rules import Position, Side, clock
from games.services import advantage, announcements, fair_play
from games.services.changes import begin_turn, save
from games.services.limits import refuse_more_thinking
from games.services.refusals import GameRefusal
from infra import log_context
from infra.refusals import RefusalError

ID_LENGTH = len(new_game_id())
RATED_GAMES_A_DAY = 10  # For one pair of accounts, so that neither can farm the other.
RATED_BOT_GAMES_A_DAY = 100  # For one pair of bots, whose matches are long.
# Two bots of one owner are rated while they have had fewer than this with anyone, since a count
# for the pair would start afresh with each new bot.
RATED_GAMES_FOR_ONE_OWNER = 20
COLOURS_CHOSEN = (Mode.ROOM, Mode.CHALLENGE)  # By people. Elsewhere the site deals them out.

logger = logging.getLogger(__name__)
lock_players = sql.compiled(User.objects.locking)
timed_games_of = sql.compiled(Seat.objects.timed_game_ids)


def pick_side(colour: str) -> Side:
    return secrets.choice(list(Side)) if colour == Colour.RANDOM else Side(colour)


def once(key: str, start: Callable[[str], Game]) -> Game:
    """The same key is one game, however often it comes. `start` is given the game's id.

    Of two that come together, the later breaks the primary key, or meets a limit first.
    """
    game_id = key[-ID_LENGTH:]
    started = Game.objects.filter(pk=game_id)
    try:
        return started.first() or start(game_id)
    except (IntegrityError, RefusalError):
        if game := started.first():
            return game
        raise


def start_local_game(owner: Actor, game_id: str = "") -> Game:
    game = Game(id=game_id or new_game_id(), mode=Mode.LOCAL.value)
    return _open(game, Seat(user_id=owner.user_id), Seat(user_id=owner.user_id))


def start_cpu_game(
    actor: Actor,
    strength: Level | int,
    side: Side,
    preset: Position | None = None,
    *,
    swap_rule: bool = False,
    agreed: Collection[str] = (),
    game_id: str = "",
) -> Game:
    """Against a level or a rung. With a preset position, it is a practice game.

    `agreed` is as for `fair_play.grant_help`.
    """
    rung = strength.rung if isinstance(strength, Level) else strength
    if preset and preset.outcome:
        raise RefusalError(GameRefusal.GAME_OVER)
    fair_play.refuse_while_timed(actor)
    if rung == TOP_RUNG:
        refuse_more_thinking(actor)
    if preset:
        fair_play.grant_help(actor, preset, agreed=agreed)
    game = Game(
        id=game_id or new_game_id(),
        mode=Mode.CPU.value,
        rung=rung,
        swap_rule=swap_rule and not preset,
        preset_plies=len(preset.moves) if preset else None,
    )
    person, cpu = Seat(user_id=actor.user_id), Seat(is_cpu=True)
    blue, red = (person, cpu) if side is Side.BLUE else (cpu, person)
    return _open(game, blue, red, preset)


@transaction.atomic
def start_match(
    blue_id: int,
    red_id: int,
    *,
    mode: Mode,
    pace: str,
    rated: bool,
    swap_rule: bool = False,
    earlier_scores: tuple[float, float] = (0, 0),
) -> Game:
    """Start an online game. The players' locks keep each of them to one timed game."""
    users = {user.pk: user for user in lock_players([blue_id, red_id])}
    friends.refuse_if_blocked(users[blue_id], users[red_id])
    if clock.is_timed(pace) and timed_games_of([blue_id, red_id]):
        raise RefusalError(GameRefusal.BUSY)

    game = Game(mode=mode.value, pace=str(pace), swap_rule=swap_rule)
    time = site_clock.read()
    game.created_at = time.now
    if game.is_timed:
        announcements.refuse_before_restart(time)
    if not rated or users[blue_id].is_bot != users[red_id].is_bot:
        game.unrated_because = Unrated.CASUAL.value
    elif any(user.is_barred for user in users.values()):
        game.unrated_because = Unrated.BARRED.value
    elif _is_past_daily_limit(users[blue_id], users[red_id]):
        game.unrated_because = Unrated.DAILY_LIMIT.value
    elif mode in COLOURS_CHOSEN and not swap_rule and advantage.is_overdrawn(blue_id, red_id):
        game.unrated_because = Unrated.COLOURS.value
    game.rated = not game.unrated_because
    if game.rated and not swap_rule:
        game.blue_advantage = advantage.current()
    blue, red = Seat(user=users[blue_id]), Seat(user=users[red_id])
    blue.earlier_score, red.earlier_score = earlier_scores
    _open(game, blue, red)
    signals.match_started.send(Game, game=game, user_ids=[blue_id, red_id])
    return game


def _is_past_daily_limit(one: User, other: User) -> bool:
    since = timezone.now() - timedelta(days=1)
    if one.is_bot and one.owner_id == other.owner_id:
        lately = Game.objects.filter(rated=True, created_at__gt=since)
        return lately.played_by(one.pk, other.pk).count() >= RATED_GAMES_FOR_ONE_OWNER
    met = _rated_meetings(one.pk, other.pk, since)
    return len(met) >= (RATED_BOT_GAMES_A_DAY if one.is_bot else RATED_GAMES_A_DAY)


@sql.compiled
def _rated_meetings(one: int, other: int, since: datetime) -> QuerySet[Seat, int]:
    return Seat.objects.filter(
        user=one, game__seats__user=other, game__rated=True, game__created_at__gt=since
    ).values_list("pk", flat=True)


@transaction.atomic(savepoint=False)
def _open(game: Game, blue: Seat, red: Seat, position: Position | None = None) -> Game:
    """The seats come with their players, and take the rest from the game."""
    log_context.current_game.set(game.id)
    position = position or Position()
    game.save(force_insert=True)
    Move.objects.bulk_create(
        Move(game=game, ply=ply, cell=cell.name) for ply, cell in enumerate(position.moves, start=1)
    )
    seats = {Side.BLUE: blue, Side.RED: red}
    for side, seat in seats.items():
        seat.game, seat.side, seat.mode, seat.rung = game, side.value, game.mode, game.rung
        seat.is_practice = game.preset_plies is not None
        seat.clock = game.time_control.initial if game.time_control else None
    Seat.objects.bulk_create(seats.values())
    loaded = LoadedGame(game, seats, position, hints=[], now=game.created_at)
    begin_turn(loaded)
    save(loaded)
    logger.info("Began: %s %s", game.mode, game.opponent.code if game.opponent else game.pace)
    return game
