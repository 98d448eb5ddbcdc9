"""Offering and accepting games.

Its players' locks guard a challenge. Who is present is asked before a transaction, which must not
wait for Redis.
"""

from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from enum import StrEnum

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from accounts import friends
from accounts.models import User
from accounts.moderation import sanctions
from games.models import Game, site_clock, sql
from games.models.actors import Actor
from games.models.choices import Colour, Mode
from games.models.loaded_game import LoadedGame
from games.rules import Side
from games.services import announcements, rematches
from games.services.start import lock_players, pick_side, start_match
from infra.refusals import RefusalError
from matchmaking import notices, presence
from matchmaking.challenges import endings, limits
from matchmaking.challenges.codes import new_code
from matchmaking.challenges.refusals import ChallengeRefusal
from matchmaking.challenges.terms import Terms
from matchmaking.models.challenges import Challenge, ChallengeQuerySet, State
from matchmaking.notices import Kind
from matchmaking.queue import colours
from matchmaking.queue import services as queue

CODE_ATTEMPTS = 50


class Audience(StrEnum):
    """Whom a challenge is for, if not for one player."""

    ROOM = "room"
    ANYONE = "anyone"


def offer(
    sender: User,
    to: User | Audience,
    terms: Terms,
    key: str | None = None,
    rematch_of: Game | None = None,
) -> Challenge:
    """The same key is one challenge. One that crosses another on the same terms accepts it."""
    receiver = to if isinstance(to, User) else None
    if receiver and receiver.is_bot != sender.is_bot:
        terms = replace(terms, rated=False)
    new = Challenge(
        sender=sender, receiver=receiver, key=key, rematch_of=rematch_of, **asdict(terms)
    )
    present = {sender.pk} | (set() if rematch_of else presence.known_online(new.user_ids[1:]))
    with transaction.atomic():
        users = _lock_players(*new.user_ids)
        if key and (made := sender.challenges.filter(key=key).first()):
            return made
        if new.rated and not rematch_of:
            sanctions.refuse_if_barred(users[sender.pk])
        new.rated &= not any(user.is_barred for user in users.values())
        if new.is_timed:
            announcements.refuse_before_restart(site_clock.read())
        if receiver:
            return _offer_to(receiver, new, present)
        return _store(new, has_code=to is Audience.ROOM)


def accept(challenge_id: int, taker: User) -> Game | None:
    """Start the game, or wait in a room until it can start. A repeat gets the same game."""
    for_taker = Q(receiver=taker) if taker.is_bot else Q(receiver=taker) | Q(code=None)
    return _accept(Q(pk=challenge_id) & for_taker, taker)


def join(code: str | None, taker: User, secret: str = "") -> Game | None:
    """As `accept`. With the secret a stranger becomes the host's friend, and without asks to be."""
    return _accept(Q(code=code or ""), taker, secret)


def _offer_to(receiver: User, new: Challenge, present: set[int]) -> Challenge:
    """It replaces the sender's last of its sort to that person, or to any bot, if it differs."""
    sender, terms = new.sender, Terms.of(new)
    last = [each for each in _alike(new, sender.pk, receiver.pk) if not each.room_id]
    if same := _first_on(terms, last):
        return same
    if is_invitation := not (receiver.is_bot or new.rematch_of):
        friends.request(sender, receiver)
        notices.withdraw_between(sender.pk, receiver.pk)
    elif receiver.is_bot:
        if not (new.rematch_of or receiver.pk in present):
            raise RefusalError(ChallengeRefusal.OFFLINE)
        limits.check_bot(sender, receiver, terms.pace)
        last = list(Challenge.objects.to_bots().filter(sender=sender, state=State.OPEN))
        notices.withdraw(Q(kind__in=endings.BOT_ANSWERS.values()), sender.pk)
    for each in last:
        endings.end(Challenge.objects.filter(pk=each.pk), State.WITHDRAWN, quietly=True)
    crossing = _first_on(terms.mirrored(), _alike(new, receiver.pk, sender.pk))
    _store(new, has_code=is_invitation, counts=not crossing)
    if crossing:
        new.game = _take(crossing, sender, present)
    return new


def _accept(which: Q, taker: User, secret: str = "") -> Game | None:
    challenges = Challenge.objects.filter(which, Q(receiver=None) | Q(receiver=taker))
    found = _first(challenges)
    present = {taker.pk} | presence.known_online([found.sender_id] if found.is_timed else [])
    with transaction.atomic():
        last = LoadedGame.lock(found.rematch_of_id).game if found.rematch_of_id else None
        if found.sender_id == taker.pk:
            raise RefusalError(ChallengeRefusal.OWN)
        users = _lock_players(found.sender_id, taker.pk)
        challenge = _first(challenges.select_for_update(no_key=True))
        if challenge.game and challenge.game.seats.filter(user=taker).exists():
            return challenge.game
        require_open(challenge)
        if challenge.rated:
            sanctions.refuse_if_barred(users[taker.pk])
        if last:  # By the game's own command, which links the two games.
            return rematches.offer(last.pk, Actor(taker.pk), last.version).game.rematch
        if challenge.room:
            friends.accept(taker, challenge.sender)
            return _start_if_ready(challenge.room, challenge.sender, present)
        if challenge.code and not friends.are_friends(taker, challenge.sender):
            is_invited = challenge.is_opened_by(secret)
            (friends.accept_invitation if is_invited else friends.request)(taker, challenge.sender)
        return _take(challenge, taker, present)


def find_bot(name: str, challenger: User) -> User:
    if bot := (User.objects.bots() & User.objects.named(name)).exclude(pk=challenger.pk).first():
        return bot
    raise RefusalError(ChallengeRefusal.NO_SUCH_BOT)


def require_open(challenge: Challenge) -> None:
    if not challenge.is_open:
        raise RefusalError(ChallengeRefusal.TAKEN if challenge.game_id else ChallengeRefusal.GONE)


def admit(visit: Challenge, present: set[int]) -> None:
    """Start the game of a visit, if it can by now."""
    assert visit.room
    with suppress(RefusalError), transaction.atomic():
        _lock_players(*visit.user_ids)
        if Challenge.objects.open().filter(pk=visit.pk).exists():
            _start_if_ready(visit.room, visit.sender, present)


def follow_abort(game: Game, user_ids: list[int]) -> None:
    """Open a public challenge again if its taker let its sender down. It keeps its expiry."""
    User.objects.lock(*user_ids)
    let_down = game.seats.filter(aborted=False, user__is_active=True).values("user")
    for challenge in Challenge.objects.public().filter(game=game, sender__in=let_down):
        if challenge.sender.challenges.open().count() < Challenge.MOST_OPEN:
            challenge.game, challenge.state = None, State.OPEN
            challenge.save(update_fields=["game", "state"])


def _first(challenges: ChallengeQuerySet) -> Challenge:
    if challenge := challenges.first():
        return challenge
    raise RefusalError(ChallengeRefusal.GONE)


def _lock_players(*user_ids: int) -> dict[int, User]:
    """Either a block or a deactivation comes first, or it finds what is stored under the locks."""
    users = lock_players(user_ids)
    if len(users) < len(user_ids):  # One has just been deleted, or they are the same.
        raise RefusalError(friends.FriendRefusal.UNAVAILABLE)
    friends.refuse_if_blocked(users[0], users[-1])
    return {user.pk: user for user in users}


def _alike(challenge: Challenge, sender_id: int, receiver_id: int) -> list[Challenge]:
    """A slow game is no answer to an offer of a timed one, and a rematch is a matter of its own."""
    return [
        each
        for each in _sent(sender_id, receiver_id, timezone.now())
        if (each.is_timed, each.rematch_of_id) == (challenge.is_timed, challenge.rematch_of_id)
    ]


@sql.compiled
def _sent(sender_id: int, receiver_id: int, now: datetime) -> ChallengeQuerySet:
    return Challenge.objects.open(now).filter(sender=sender_id, receiver=receiver_id)


def _first_on(terms: Terms, challenges: list[Challenge]) -> Challenge | None:
    """A visit is no offer of its own."""
    return next((c for c in challenges if not c.room_id and Terms.of(c) == terms), None)


def _store(challenge: Challenge, *, has_code: bool = False, counts: bool = True) -> Challenge:
    if counts and challenge.sender.challenges.open().count() >= Challenge.MOST_OPEN:
        raise RefusalError(ChallengeRefusal.TOO_MANY)
    lasts = Challenge.TIMED_OPEN_FOR if challenge.is_timed else Challenge.OPEN_FOR
    challenge.expires_at = timezone.now() + (
        Challenge.BOT_ANSWERS_WITHIN if challenge.is_to_bot else lasts
    )
    for _ in range(CODE_ATTEMPTS):
        challenge.code = new_code() if has_code else None
        with suppress(IntegrityError), transaction.atomic():
            challenge.save(force_insert=True)
            return challenge
    raise RefusalError(ChallengeRefusal.NO_FREE_ROOM)


def _take(challenge: Challenge, taker: User, present: set[int]) -> Game | None:
    if challenge.is_public:
        limits.check_taker(taker.pk, challenge.sender_id)
    if not challenge.code:
        return _start(challenge, taker)
    if game := _start_if_ready(challenge, taker, present):
        return game
    if not challenge.visits.open().filter(sender=taker).exists():
        if challenge.is_timed:
            queue.leave(taker.pk)
            endings.stop_visiting(taker.pk)
        notices.withdraw_between(taker.pk, challenge.sender_id)
        terms = asdict(Terms.of(challenge).mirrored())
        _store(Challenge(sender=taker, receiver=challenge.sender, room=challenge, **terms))
    return None


def _start_if_ready(room: Challenge, visitor: User, present: set[int]) -> Game | None:
    players = {room.sender_id, visitor.pk}
    can_sit = not room.is_timed or (players <= present and not Game.objects.timed_game_of(*players))
    return _start(room, visitor) if can_sit and friends.are_friends(room.sender, visitor) else None


def _start(challenge: Challenge, taker: User) -> Game:
    """The one place where a challenge becomes a game, which also answers the taker's own offer."""
    sender_id = challenge.sender_id
    settled = [challenge, *_alike(challenge, taker.pk, sender_id)]
    rows = Challenge.objects.filter(pk__in=[each.pk for each in settled])
    if rows.open().update(state=State.ACCEPTED) < len(settled):  # It has expired just now.
        raise RefusalError(ChallengeRefusal.GONE)
    players = (sender_id, taker.pk)
    is_dealt = challenge.is_public or (challenge.rated and not taker.is_bot)
    if is_dealt and challenge.colour == Colour.RANDOM:
        players = colours.blue_and_red(
            *players, rated=challenge.rated, swap_rule=challenge.swap_rule
        )
    elif pick_side(challenge.colour) is Side.RED:
        players = (taker.pk, sender_id)
    last = challenge.rematch_of
    scores = {seat.user_id: seat.score for seat in last.seats.all()} if last else {}
    met_as = Mode.ROOM if challenge.code else Mode.BOT if challenge.receiver_id else Mode.CHALLENGE
    game = start_match(
        *players,
        mode=Mode(last.mode) if last else met_as,
        pace=challenge.pace,
        rated=challenge.rated,
        swap_rule=challenge.swap_rule,
        earlier_scores=(scores.get(players[0], 0), scores.get(players[1], 0)),
    )
    for each in settled:
        each.state, each.game = State.ACCEPTED, game
        each.save(update_fields=["game"])
        if each.code:
            endings.turn_away(each, Kind.ROOM_FULL)
    if challenge.is_public:
        notices.withdraw(Q(game=game), sender_id)  # One notice of the game is enough.
        notices.tell(sender_id, kind=Kind.CHALLENGE_TAKEN, about=taker.pk, game=game.pk)
    return game
