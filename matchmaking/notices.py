"""What a signed-in player is told on every page. docs/protocol.md describes each field."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from accounts.models import Block, Friendship
from games.models import Seat
from games.rules.clock import is_timed
from infra.realtime import groups
from matchmaking.models import Arena, BotChallenge, Delivery, Entry, Invitation, Notice, Room, Visit
from matchmaking.presence import user_group

MOST_STORED_SENT = 20

_ANYTHING = """SELECT u.id,
    EXISTS (SELECT 1 FROM matchmaking_seek WHERE user_id = u.id),
    EXISTS (SELECT 1 FROM matchmaking_visit WHERE user_id = u.id),
    EXISTS (SELECT 1 FROM matchmaking_entry JOIN matchmaking_arena arena ON arena.id = arena_id
        WHERE user_id = u.id AND NOT finished),
    EXISTS (SELECT 1 FROM games_seat WHERE user_id = u.id AND ended_at IS NULL),
    EXISTS (SELECT 1 FROM accounts_friendship WHERE receiver_id = u.id AND accepted_at IS NULL),
    EXISTS (SELECT 1 FROM matchmaking_invitation WHERE user_id = u.id),
    EXISTS (SELECT 1 FROM matchmaking_room WHERE host_id = u.id AND game_id IS NULL),
    EXISTS (SELECT 1 FROM matchmaking_botchallenge WHERE challenger_id = u.id),
    EXISTS (SELECT 1 FROM matchmaking_notice WHERE user_id = u.id)
FROM accounts_user u WHERE u.id IN ({})"""


class _Has(NamedTuple):
    """Of which kinds a player may have something."""

    seek: bool = False
    visit: bool = False
    entry: bool = False
    game: bool = False
    request: bool = False
    invitation: bool = False
    room: bool = False
    challenge: bool = False
    notice: bool = False


def announce(*user_ids: int) -> None:
    """After commit, have these players' notices read again, for their sockets and for web push."""
    Delivery.objects.schedule(user_ids)
    for pk in user_ids:
        groups.push(user_group(pk), {"type": "notices.changed"})


def tell(
    user_id: int, kind: Notice.Kind, *, about: int | None = None, game: str | None = None
) -> None:
    """Store a notice. It replaces the last one about that player, so no one can pile them up.

    One about a game replaces only those of the same game.
    """
    if about and Block.objects.among(user_id, about).exists():
        return
    withdraw(Q(about=about, game=game) if about else Q(kind=kind, game=game), user_id)
    expires_at = timezone.now() + Notice.KEPT_FOR[kind]
    Notice.objects.create(
        user_id=user_id, kind=kind, about_id=about, game_id=game, expires_at=expires_at
    )
    announce(user_id)


def withdraw(which: Q, *user_ids: int) -> None:
    """Delete stored notices that are outdated. The caller announces the change."""
    Notice.objects.filter(which, user__in=user_ids).delete()


def withdraw_between(one: int, other: int) -> None:
    """A new try at meeting outdates what either was told of the last."""
    withdraw(Q(about__in=[one, other], game=None), one, other)


def dismiss(user_id: int, notice_id: int) -> None:
    deleted, _by_model = Notice.objects.filter(user=user_id, pk=notice_id).delete()
    if deleted:
        announce(user_id)


def forget_expired() -> None:
    Notice.objects.filter(expires_at__lte=timezone.now()).delete()


def notices_for(user_id: int) -> dict[str, Any]:
    return notices_for_each([user_id])[user_id]


def notices_for_each(user_ids: Collection[int]) -> dict[int, dict[str, Any]]:
    """Arenas and games are read for all at once, since their players ask again and again."""
    having = _kinds_had(user_ids)
    arenas = _arenas_played_in([pk for pk, has in having.items() if has.entry])
    games = _games([pk for pk, has in having.items() if has.game])
    return {
        pk: {
            "seeking": bool(has.seek),
            "visiting": _room_visited(pk) if has.visit else None,
            "arena": arenas.get(pk),
            "games": games.get(pk, []),
            "requests": _requests(pk) if has.request else [],
            "invitations": _invitations(pk) if has.invitation else [],
            "visitors": _visitors(pk) if has.room else [],
            "challenging": _challenge_sent(pk) if has.challenge else None,
            "notices": _stored(pk) if has.notice else [],
        }
        for pk, has in having.items()
    }


def _kinds_had(user_ids: Collection[int]) -> dict[int, _Has]:
    """Every page that opens asks for its notices, and mostly there are none.

    One statement tells which to read. The ORM takes 60 times as long to ask for each kind.
    """
    having = dict.fromkeys(user_ids, _Has())
    if having:
        with connection.cursor() as cursor:
            cursor.execute(_ANYTHING.format(", ".join(["%s"] * len(having))), list(having))
            having |= {pk: _Has(*kinds) for pk, *kinds in cursor.fetchall()}
    return having


def _room_visited(user_id: int) -> str | None:
    return Room.objects.open().filter(visits__user=user_id).values_list("code", flat=True).first()


def _arenas_played_in(user_ids: list[int]) -> dict[int | None, str]:
    """Of several, the one that was joined last."""
    if not user_ids:
        return {}
    entries = Entry.objects.active().filter(user__in=user_ids, arena__in=Arena.objects.running())
    return dict(entries.order_by("pk").values_list("user", "arena"))


def _games(user_ids: list[int]) -> dict[int | None, list[dict[str, Any]]]:
    if not user_ids:
        return {}
    seats = Seat.objects.filter(user__in=user_ids, ended_at=None, game__deadline__isnull=False)
    fields = ["user", "game", "side", "game__pace", "game__turn", "game__deadline"]
    rows = seats.order_by("game__created_at").values_list(*fields)
    games = defaultdict(list)
    for user_id, pk, side, pace, turn, deadline in rows:
        games[user_id].append(
            {
                "id": pk,
                "timed": is_timed(pace),
                "your_turn": side == turn,
                "deadline": deadline.isoformat(timespec="milliseconds"),
            }
        )
    return games


def _requests(user_id: int) -> list[dict[str, Any]]:
    requests = Friendship.objects.pending().filter(receiver=user_id).order_by("pk")
    return [{"id": pk, "name": name} for pk, name in requests.values_list("pk", "sender__name")]


def _invitations(user_id: int) -> list[dict[str, Any]]:
    invitations = Invitation.objects.filter(
        user=user_id, declined=False, room__in=Room.objects.open()
    )
    return _callers(invitations.values_list("pk", "room__host__name", "room__code"))


def _visitors(user_id: int) -> list[dict[str, Any]]:
    visits = Visit.objects.filter(room__in=Room.objects.open().filter(host=user_id))
    return _callers(visits.values_list("pk", "user__name", "room__code"))


def _challenge_sent(user_id: int) -> dict[str, Any] | None:
    sent = BotChallenge.objects.filter(challenger=user_id, status=BotChallenge.Status.WAITING)
    return next(
        ({"id": pk, "name": name} for pk, name in sent.values_list("pk", "bot__name")), None
    )


def _stored(user_id: int) -> list[dict[str, Any]]:
    # Only the blocker's go. One that vanished from the other's page would betray the block.
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    kept = Notice.objects.filter(user=user_id, expires_at__gt=timezone.now())
    newest = kept.exclude(about__in=blocked).order_by("-pk")[:MOST_STORED_SENT]
    return [
        {
            "id": notice.pk,
            "kind": notice.kind,
            "name": notice.about and notice.about.public_name,
            "bot": bool(notice.about and notice.about.is_bot),
            "game": notice.game_id,
        }
        for notice in newest.select_related("about")
    ]


def _callers(found: Iterable[tuple[int, str, str]]) -> list[dict[str, Any]]:
    return [{"id": pk, "name": name, "room": code} for pk, name, code in found]
