"""What a signed-in player is told on every page. docs/protocol.md describes each field."""

from typing import Any

from accounts.models import Friendship
from games.live import groups
from games.models import Game
from matchmaking.models import Invitation, Room, Seek, Visit


def announce(*user_ids: int) -> None:
    """After commit, have these players' sockets read their notices again."""
    for pk in user_ids:
        groups.push(groups.user(pk), {"type": "notices.changed"})


def notices_for(user_id: int) -> dict[str, Any]:
    requests = Friendship.objects.pending().filter(receiver=user_id).order_by("pk")
    rooms = Room.objects.open()
    invitations = Invitation.objects.filter(user=user_id, room__in=rooms)
    visits = Visit.objects.filter(room__in=rooms.filter(host=user_id))
    games = Game.objects.live().being_played_by(user_id).order_by("created_at")
    return {
        "seeking": Seek.objects.filter(user=user_id).exists(),
        "visiting": rooms.filter(visits__user=user_id).values_list("code", flat=True).first(),
        "games": [{"id": game.id, "timed": bool(game.pace)} for game in games],
        "requests": [
            {"id": pk, "name": name} for pk, name in requests.values_list("pk", "sender__name")
        ],
        "invitations": [
            {"id": pk, "name": name, "room": code}
            for pk, name, code in invitations.values_list("pk", "room__host__name", "room__code")
        ],
        "visitors": [
            {"id": pk, "name": name, "room": code}
            for pk, name, code in visits.values_list("pk", "user__name", "room__code")
        ],
    }
