"""Joining an arena, pausing in it, and what the end of a game means for its players."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse

from accounts.models import Block, User
from accounts.moderation import sanctions
from games.models import Game, site_clock
from games.rules import Ending, Side, clock
from infra import parts
from infra.refusals import RefusalError
from matchmaking import notices
from matchmaking.arenas import news
from matchmaking.arenas.refusals import ArenaRefusal
from matchmaking.models import Arena, Entry, Pairing

REST_AFTER_GAME = timedelta(seconds=3)  # To see how it ended.


@transaction.atomic
def join(arena_id: str, user: User) -> None:
    """Also ends a pause. Joining twice does not cost the place in the line."""
    arena = Arena.objects.lock(arena_id)
    user = User.objects.lock(user.pk).get(user.pk, user)
    if arena.finished:
        raise RefusalError(ArenaRefusal.FINISHED)
    if arena.rated:
        sanctions.refuse_if_barred(user)
    if Entry.objects.kept_out().filter(user=user, arena__series=arena.series).exists():
        raise RefusalError(ArenaRefusal.REMOVED)
    entry = arena.entries.filter(user=user).first()
    if entry is None:
        if Block.objects.filter(blocker=arena.organiser_id, blocked=user).exists():
            raise RefusalError(ArenaRefusal.UNAVAILABLE)
        if arena.is_full():
            raise RefusalError(ArenaRefusal.FULL)
        arena.entries.create(user=user, reminded=arena.status == "running")
    elif entry.paused:
        entry.paused, entry.away_since, entry.waiting_since = "", None, site_clock.now()
        entry.save(update_fields=["paused", "away_since", "waiting_since"])
    if arena.status == "running":
        news.stop_calling(arena, user.pk)
    else:
        notices.announce(user.pk)


@transaction.atomic
def pause(arena_id: str, user: User) -> None:
    """A game that has begun goes on. Before the start, this takes the player off the list."""
    arena = Arena.objects.lock(arena_id)
    User.objects.lock(user.pk)
    entry = arena.entries.filter(user=user, removed=False)
    if arena.status == "upcoming":
        entry.delete()
    elif not arena.finished:
        entry.update(paused=Entry.Pause.ASKED)
        parts.outdate(standings=arena, entries=user)
    news.stop_calling(arena, user.pk)


def follow_game(game: Game, user_ids: list[int]) -> None:
    """Put the players of an arena's game that has just ended back in the line, or pause them."""
    pairing = Pairing.objects.filter(game=game).first()
    if pairing is None:
        return
    User.objects.lock(*user_ids)
    now = site_clock.now()
    seats = {seat.user_id: seat for seat in game.seats.all()}
    for entry in Entry.objects.filter(pk__in=[pairing.opener_id, pairing.replier_id]):
        seat = seats[entry.user_id]
        entry.rests_until = now + REST_AFTER_GAME
        if game.result:  # After an abort, the other player keeps their place in the line.
            entry.waiting_since, entry.owed_side = now, ""
            if seat.side != game.result:
                entry.paused = entry.paused or _pause_for_loser(game, now)
        elif seat.aborted:
            _charge_abort(entry, game, Side.BLUE if entry.pk == pairing.opener_id else Side.RED)
        entry.save()


def _pause_for_loser(game: Game, now: datetime) -> str:
    """Someone who runs out of time in a scramble is still there. One who sat still is not."""
    if game.ending == Ending.ABANDONMENT:
        return Entry.Pause.AWAY
    sat_still = now - game.turn_began_at >= clock.FIRST_MOVE_TIME
    return Entry.Pause.NO_MOVE if game.ending == Ending.TIME and sat_still else ""


def _charge_abort(entry: Entry, game: Game, side: Side) -> None:
    """Aborting is never quicker than missing the first move, and costs more each time."""
    entry.aborts += 1
    entry.paused, entry.owed_side = Entry.Pause.NO_MOVE, entry.owed_side or side
    entry.rests_until = game.created_at + clock.FIRST_MOVE_TIME * entry.aborts**2


def captions_for(game: Game, user_id: int) -> dict[str, Any]:
    """For a game's players alone, since the arena's address may be private."""
    entries = Entry.objects.filter(arena__pairings__game=game, user=user_id)
    found = entries.values_list("arena", "paused", "removed", "arena__finished").first()
    if not found:
        return {}
    arena_id, paused, removed, finished = found
    routes = {"url": "arena", "pause": "pause_arena", "join": "join_arena"}
    urls = {key: reverse(route, args=[arena_id]) for key, route in routes.items()}
    return {"arena": urls | {"paused": None if removed or finished else bool(paused)}}
