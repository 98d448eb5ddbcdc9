"""Everything that is stored about a player: handing it over, and deleting it."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, When

from accounts.models import BotToken, Friendship, Report, User
from accounts.moderation import sanctions
from accounts.signals import deactivated
from cpu.models import PuzzleRating, TutorialProgress, Weighing
from games.models import Game, Refund, Seat, Standing
from games.models.actors import Actor
from games.models.choices import ONLINE_MODES
from games.records.writer import write_games
from games.services import departures
from games.services.changes import show_again
from infra.database import delete_in_batches
from matchmaking.models import Challenge, Notice, SearchAlert, Seek

ACCOUNT_FIELDS = [
    *["name", "date_joined", "last_login", "is_staff", "is_barred", "invite_token", "preferences"],
    *["rating", "deviation", "volatility", "rated_games", "last_rated_at"],
]
SEAT_FIELDS = [
    *["game", "side", "rating_before", "rating_after"],
    *["aborted", "greetings", "used_engine"],
]
MISTAKE_FIELDS = ["id", "ply", "had_win", "better", "streak", "due_at"]
REFUND_FIELDS = ["seat__game", "rating_after", "made_at", "undone_at"]
KEYS = ("key", "secret")  # Of forms, and of rooms' links.
SUBSCRIPTION_FIELDS = ["endpoint", "language", "created_at"]


def export(user: User) -> dict[str, Any]:
    """For `as_json`, which reads the querysets in batches."""
    friendships = Friendship.objects.filter(Q(sender=user) | Q(receiver=user))
    blocks = user.blocks.annotate(name=_public("blocked"))
    reports = Report.objects.filter(reporter=user).values(
        "created_at", "reason", "game", "acted_on"
    )
    games = Seat.objects.held_by(Actor(user.pk)).values_list("game", flat=True)
    return {
        "account": User.objects.values(*ACCOUNT_FIELDS).get(pk=user.pk),
        "sign_in": SocialAccount.objects.filter(user=user).values("provider", "uid"),
        "friendships": friendships.values(
            "created_at",
            "accepted_at",
            sender__name=_public("sender"),
            receiver__name=_public("receiver"),
        ),
        "blocked": blocks.values_list("name", flat=True),
        "reports_made": reports.filter(arena=None).annotate(name=_public("player", "name")),
        "sanctions": _whole(user.sanctions.order_by("pk")),
        "refunds": Refund.objects.filter(seat__user=user).values(*REFUND_FIELDS),
        "revoked_names": user.revoked_names.values("name", "created_at"),
        "rooms": _whole(user.challenges.filter(receiver=None).exclude(code=None)),
        "challenges": _whole(user.challenges.public()),
        "offers_made": _whole(user.challenges.exclude(receiver=None), to=_public("receiver")),
        "offers_received": _whole(Challenge.objects.filter(receiver=user), by=_public("sender")),
        "searching_since": Seek.objects.filter(user=user).values_list("since", flat=True).first(),
        "search_alert": _whole(SearchAlert.objects.filter(user=user)),
        "notices": _whole(Notice.objects.filter(user=user), about__name=_public("about")),
        "web_push_subscriptions": user.subscriptions.values(*SUBSCRIPTION_FIELDS),
        "arenas_organised": _whole(user.arenas.all()),
        "arenas_joined": _whole(user.arena_entries.all(), "arena__name"),
        "arena_reports_made": reports.filter(player=None).values("name", "created_at"),
        "cpu_ladder": _whole(user.ladder_wins.all()),
        "standing": _whole(Standing.objects.filter(user=user)),
        "trends": _whole(user.trends.order_by("period")),
        "puzzles": _whole(user.puzzle_attempts.all()),
        "puzzle_rating": _whole(PuzzleRating.objects.filter(user=user)),
        "daily_puzzles": _whole(user.daily_results.order_by("day")),
        "reviewed_games": user.seat_reviews.values("status", "pattern", game=F("seat__game")),
        "mistakes": user.mistakes.values(*MISTAKE_FIELDS, game=F("review__seat__game")),
        "compared_games": user.comparisons.values("result", "is_gift", game=F("seat__game")),
        "last_compared": _whole(Weighing.objects.filter(user=user)),
        "tutorial": _whole(TutorialProgress.objects.filter(user=user)),
        "bots": [export(bot) for bot in user.bots.order_by("pk")],
        "token_made_at": BotToken.objects.filter(bot=user).values_list("created_at", flat=True),
        "seats": user.seats.values(*SEAT_FIELDS),
        "plans": _whole(user.plans.all()),
        "stars_and_notes": _whole(user.bookmarks.all()),
        "holidays": _whole(user.holidays.order_by("pk")),
        "records": write_games(games),
    }


def _whole(rows: QuerySet[Any], *more: str, **named: Case) -> QuerySet[Any, Any]:
    """Every field but the row's number, players' ids and keys, and then these."""
    own = [
        field.name
        for field in rows.model._meta.concrete_fields
        if not (field.auto_created or field.related_model is User or field.name.endswith(KEYS))
    ]
    return rows.values(*own, *more, **named)


def _public(player: str, name: str = "") -> Case:
    """A related player's name, or another field that holds it. Null if they are deactivated."""
    return Case(When(Q((f"{player}__is_active", True)), then=name or f"{player}__name"))


def delete(user: User) -> None:
    """Unfinished online games are aborted or lost. Opponents keep theirs, without the name."""
    User.objects.filter(pk=user.pk).update(is_active=False)  # No new game can start from here on.
    for bot in user.bots.all():
        delete(bot)
    watched = departures.watched_games(user.pk)
    deactivated.send(User, user_id=user.pk)
    own_games = Game.objects.played_by(user.pk).exclude(mode__in=ONLINE_MODES)
    delete_in_batches(own_games)
    with transaction.atomic():
        own_games.delete()  # Any that a request under way has begun meanwhile.
        about = LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk))
        about.delete()  # The admin's log repeats the name.
        user.arenas.update(time_zone="UTC", revoked_names=[])
        sanctions.forget(user)
        user.delete()
    show_again(watched)
