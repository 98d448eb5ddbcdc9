"""What is stored about players."""

from accounts.models.moderation import Reason, Report, ReportQuerySet, RevokedName, Sanction
from accounts.models.players import (
    BOT_LABEL,
    NAME_TAKEN,
    BotToken,
    DeletedAccount,
    User,
    UserManager,
    new_invite_token,
)
from accounts.models.relations import Block, Friendship

__all__ = [
    "BOT_LABEL",
    "NAME_TAKEN",
    "Block",
    "BotToken",
    "DeletedAccount",
    "Friendship",
    "Reason",
    "Report",
    "ReportQuerySet",
    "RevokedName",
    "Sanction",
    "User",
    "UserManager",
    "new_invite_token",
]
