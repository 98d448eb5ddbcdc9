"""What stands and has happened, for one player. docs/protocol.md says what clients rely on."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Friendship, User
from games.models import Move, Seat, sql
from games.models.choices import ProposalStatus
from games.rules import Side
from matchmaking.models import Arena, Challenge, Entry, Notice, Seek
from matchmaking.notices.kinds import Kind

MOST_SENT = 20  # Of each list that others can fill: the newest.
MOST_GAMES = 200
_FOR_A_GAME = [
    *["side", "user__name", "user__is_active", "user__is_guest", "user__owner", "game__pace"],
    *["game__created_at", "game__turn", "game__deadline"],
    *["game__proposal", "game__proposal_status", "game__proposed_by"],
]


def notices_for(user_id: int) -> dict[str, Any]:
    now = timezone.now()
    return {
        "seeking": bool(_seek(user_id)),
        "arena": next(iter(_arenas(user_id, now)), None),
        "games": _games(user_id),
        "requests": [{"id": pk, "name": name} for pk, name in reversed(_requests(user_id))],
        **_challenges(user_id, _listed(user_id, now)),
        "notices": _stored(user_id, now),
    }


@sql.compiled
def _seek(user_id: int) -> QuerySet[Seek, int]:
    return Seek.objects.filter(user=user_id).values_list("user", flat=True)


@sql.compiled
def _arenas(user_id: int, now: datetime) -> QuerySet[Entry, str]:
    """The one that was joined last comes first."""
    entries = Entry.objects.active().filter(user=user_id, arena__in=Arena.objects.running(now))
    return entries.order_by("-pk").values_list("arena", flat=True)


@sql.compiled
def _requests(user_id: int) -> QuerySet[Friendship, tuple[int, str]]:
    requests = Friendship.objects.pending().filter(receiver=user_id).order_by("-pk")
    return requests.values_list("pk", "sender__name")[:MOST_SENT]


@sql.compiled
def _seats(user_id: int) -> QuerySet[Any]:
    """The opponent's in each of the player's unfinished online games, the most pressing first."""
    seats = Seat.objects.filter(
        game__seats__user=user_id, game__seats__ended_at=None, game__deadline__isnull=False
    )
    both_moved = Exists(Move.objects.filter(game=OuterRef("game"), ply=len(Side)))
    found = seats.exclude(user=user_id).select_related("game", "user").only(*_FOR_A_GAME)
    found = found.alias(untimed=Q(clock=None), can_wait=Q(side=F("game__turn")))
    pressing = found.order_by("untimed", "can_wait", "game__deadline")
    return pressing.annotate(both_moved=both_moved)[:MOST_GAMES]


@sql.compiled
def _listed(user_id: int, now: datetime) -> QuerySet[Challenge]:
    return Challenge.objects.listed_for(user_id, now)


@sql.compiled
def _newest(user_id: int, now: datetime) -> QuerySet[Notice]:
    # Only the blocker's go. One that vanished from the other's page would betray the block.
    blocked = Block.objects.filter(blocker=user_id, blocked=OuterRef("about"))
    kept = Notice.objects.filter(~Exists(blocked), user=user_id, expires_at__gt=now)
    kept = kept.exclude(Q(arena__hidden=True) & ~Q(kind=Kind.ARENA_CALLED_OFF))
    return kept.select_related("about", "arena").order_by("-pk")[:MOST_SENT]


def _games(user_id: int) -> list[dict[str, Any]]:
    return [
        {
            "id": game.pk,
            "name": seat.user and seat.user.labelled_name,
            "timed": game.is_timed,
            "your_turn": seat.side != game.turn,
            "can_abort": not seat.both_moved,
            "deadline": game.deadline.isoformat(timespec="milliseconds"),
            "proposal": game.proposal
            if (game.proposal_status, game.proposed_by) == (ProposalStatus.OPEN, seat.side)
            else None,
        }
        for seat in sorted(_seats(user_id), key=lambda seat: seat.game.created_at)
        if (game := seat.game).deadline
    ]


def _challenges(user_id: int, listed: Iterable[Challenge]) -> dict[str, Any]:
    standing = list(listed)[::-1]
    sent = [each for each in standing if each.sender_id == user_id]
    received = [each for each in standing if each.receiver_id == user_id]
    visits = [each.room for each in sent if each.room]
    to_bots = [(each.pk, each.receiver) for each in sent if each.receiver and each.is_to_bot]

    return {
        "visiting": visits[-1].code if visits else None,
        # For a timed game, which may start at any moment.
        "waiting_in_room": any(each.room_id and each.is_timed for each in standing),
        "invitations": _callers("room", ((each, each.code) for each in received)),
        "visitors": _callers("room", ((each, each.room.code) for each in received if each.room)),
        "rematches": _callers("game", ((c, c.rematch_of_id) for c in received if not c.is_timed)),
        "challenging": next(({"id": pk, "name": bot.name} for pk, bot in to_bots), None),
    }


def _callers(place: str, found: Iterable[tuple[Challenge, str | None]]) -> list[dict[str, Any]]:
    """Those of the challenges that are answered at a place of this kind."""
    return [
        {"id": each.pk, "name": each.sender.name, "timed": each.is_timed, place: at}
        for each, at in found
        if at
    ][-MOST_SENT:]


def _stored(user_id: int, now: datetime) -> list[dict[str, Any]]:
    if not (newest := _newest(user_id, now)):
        return []
    seats = Seat.objects.filter(game__in={each.game_id for each in newest if each.game_id})
    others = seats.exclude(user=user_id).select_related("user")
    opponents: dict[str | None, User | None] = {seat.game_id: seat.user for seat in others}
    return [_entry(notice, notice.about or opponents.get(notice.game_id)) for notice in newest]


def _entry(notice: Notice, player: User | None) -> dict[str, Any]:
    # The name of an arena that the operator has closed may be the reason.
    arena = notice.arena if notice.arena and not notice.arena.hidden else None
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "name": arena.name if arena else player and player.public_name,
        "bot": bool(player and player.is_bot),
        "game": notice.game_id,
        "arena": arena and arena.pk,
    }
