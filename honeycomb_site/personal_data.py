"""Everything that is stored about a player: handing it over, and deleting it."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from accounts.models import BotToken, Friendship, Report, User
from accounts.signals import deactivated
from games.models import Game
from games.models.choices import ONLINE_MODES
from games.records.writer import write_game
from games.services import departures
from matchmaking.models import ArenaReport, Invitation, Notice, SearchAlert, Seek, Visit

ACCOUNT_FIELDS = [
    *["name", "date_joined", "last_login", "is_staff", "invite_token", "preferences"],
    *["rating", "deviation", "volatility", "rated_games", "last_rated_at"],
]
SEAT_FIELDS = ["game", "side", "rating_before", "rating_after", "aborted", "greetings"]
NOTICE_FIELDS = ["kind", "about__name", "game", "expires_at"]
SUBSCRIPTION_FIELDS = ["endpoint", "language", "created_at"]
ARENA_FIELDS = [
    *["id", "name", "pace", "rated", "swap_rule", "listed", "weekly", "hidden"],
    *["starts_at", "ends_at", "time_zone", "revoked_names"],
]
ENTRY_FIELDS = ["arena", "arena__name", "paused", "removed", "aborts"]
BOT_CHALLENGE_FIELDS = ["bot__name", "pace", "colour", "created_at", "status", "game"]
LADDER_FIELDS = ["game", "rung", "began_at", "score", "rating_before", "rating_after"]
ATTEMPT_FIELDS = [
    "puzzle", "solved", "slipped", "unrated", "rating_change", "reached", "began_at", "shown_at",
    "touched_at",
]  # fmt: skip
PUZZLE_RATING_FIELDS = ["value", "deviation", "volatility", "attempts", "touched_at"]
DAILY_FIELDS = ["day", "misses", "shown", "solved", "touched_at"]


def export(user: User) -> dict[str, Any]:
    friendships = Friendship.objects.filter(Q(sender=user) | Q(receiver=user))
    games = Game.objects.played_by(user.pk).for_records()
    return {
        "account": User.objects.values(*ACCOUNT_FIELDS).get(pk=user.pk),
        "sign_in": list(SocialAccount.objects.filter(user=user).values("provider", "uid")),
        "friendships": list(
            friendships.values("sender__name", "receiver__name", "created_at", "accepted_at")
        ),
        "blocked": list(user.blocks.values_list("blocked__name", flat=True)),
        "reports_made": list(Report.objects.filter(reporter=user).values("name", "created_at")),
        "revoked_names": list(user.revoked_names.values("name", "created_at")),
        "rooms": list(user.rooms.values("code", "expires_at", "game")),
        "challenges": list(user.challenges.values("pace", "expires_at", "game")),
        "searching_since": Seek.objects.filter(user=user).values_list("since", flat=True).first(),
        "search_alert": list(SearchAlert.objects.filter(user=user).values("until", "told_at")),
        "visits": list(Visit.objects.filter(user=user).values_list("room__code", flat=True)),
        "invitations": list(Invitation.objects.filter(user=user).values("room__code", "declined")),
        "notices": list(Notice.objects.filter(user=user).values(*NOTICE_FIELDS)),
        "web_push_subscriptions": list(user.subscriptions.values(*SUBSCRIPTION_FIELDS)),
        "arenas_organised": list(user.arenas.values(*ARENA_FIELDS)),
        "arenas_joined": list(user.arena_entries.values(*ENTRY_FIELDS)),
        "arena_reports_made": list(
            ArenaReport.objects.filter(reporter=user).values("name", "created_at")
        ),
        "cpu_ladder": list(user.ladder_games.values(*LADDER_FIELDS)),
        "puzzles": list(user.puzzle_attempts.values(*ATTEMPT_FIELDS)),
        "puzzle_rating": list(user.puzzle_ratings.values(*PUZZLE_RATING_FIELDS)),
        "daily_puzzles": list(user.daily_results.order_by("day").values(*DAILY_FIELDS)),
        "tutorial": list(user.tutorial_progress.values("lessons_done", "touched_at")),
        "bots": [export(bot) for bot in user.bots.order_by("pk")],
        "token_made_at": list(
            BotToken.objects.filter(bot=user).values_list("created_at", flat=True)
        ),
        "bot_challenges": list(user.bot_challenges.values(*BOT_CHALLENGE_FIELDS)),
        "seats": list(user.seats.values(*SEAT_FIELDS)),
        "records": [write_game(game) for game in games.iterator(chunk_size=200)],
    }


def delete(user: User) -> None:
    """Unfinished online games are aborted or resigned. Opponents keep theirs, without the name."""
    User.objects.filter(pk=user.pk).update(is_active=False)  # No new game can start from here on.
    for bot in user.bots.all():
        delete(bot)
    watched = departures.watched_games(user.pk)
    deactivated.send(User, user_id=user.pk)
    with transaction.atomic():
        Game.objects.played_by(user.pk).exclude(mode__in=ONLINE_MODES).delete()
        about = LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk))
        about.delete()  # The admin's log repeats the name.
        user.arenas.update(time_zone="UTC", revoked_names=[])
        user.delete()
    departures.show_again(watched)
