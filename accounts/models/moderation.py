"""Reports, and what an operator does about them."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models.players import User
from infra.submissions import new_key


class Reason(models.TextChoices):
    """Why a player is reported, or sanctioned. An arena is reported only for its name."""

    NAME = "name", _("Abusive name")
    ENGINE = "engine", _("Engine use")
    LOSING = "losing", _("Losing on purpose")
    STALLING = "stalling", _("Stalling")


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def flags(self, player_id: int, reason: str) -> Self:
        return self.filter(is_flag=True, player=player_id, reason=reason)


class Report(models.Model):
    """A complaint about a player or an arena, which is open until the operator has judged it."""

    reporter = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("reporter")
    )
    # Raised by `cpu.evidence`. A person's report too has no reporter once they have left.
    is_flag = models.BooleanField(_("flag"), default=False)
    player = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("player")
    )
    # Not a generic key: a restore renumbers the content types that running processes have cached.
    arena = models.ForeignKey(
        "matchmaking.Arena", models.CASCADE, null=True, blank=True, verbose_name=_("arena")
    )
    name = models.TextField(_("name"), help_text=_("As it was when reported."))
    reason = models.CharField(_("reason"), max_length=16, choices=Reason, default=Reason.NAME)
    game = models.ForeignKey(
        "games.Game",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("game"),
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)
    acted_on = models.BooleanField(_("dealt with"), default=False)

    objects = ReportQuerySet.as_manager()

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "player", "name", "reason"],
                condition=Q(closed_at=None, game=None),
                name="one_report",
            ),
            models.UniqueConstraint(
                fields=["reporter", "player", "name", "reason", "game"],
                condition=Q(closed_at=None),
                name="one_per_game",
            ),
            models.UniqueConstraint(
                fields=["reporter", "arena", "name"],
                condition=Q(closed_at=None),
                name="one_per_arena",
            ),
            models.UniqueConstraint(
                fields=["player", "reason"],
                condition=Q(closed_at=None, is_flag=True),
                name="one_flag",
            ),
            models.CheckConstraint(condition=Q(player=None) ^ Q(arena=None), name="one_subject"),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def standing(self) -> Self:
        return self.filter(undone_at=None)

    def of(self, user: User) -> Self:
        """Against this player or their bots."""
        return self.filter(player__in=User.objects.with_bots(user.pk))


class Sanction(models.Model):
    """A step that an operator took against a player. One that is undone stays, as the log."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        BAR = "bar", _("Bar from rated games")
        VOIDING = "voiding", _("Voiding of games")

    # Of its form. A restore knows it by this too, since its number may be another's in a backup.
    key = models.CharField(max_length=24, unique=True, default=new_key, editable=False)
    player = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="sanctions", verbose_name=_("player")
    )
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    reason = models.CharField(_("reason"), max_length=16, choices=Reason)
    message = models.CharField(
        _("message"),
        max_length=500,
        blank=True,
        help_text=_("Optional. The player reads it with the reason, and no one else does."),
    )
    operator = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("Operator")
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    undone_by = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("undone by")
    )
    undone_at = models.DateTimeField(_("undone"), null=True, blank=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"#{self.pk}"


class RevokedName(models.Model):
    """A name that an operator took from a player, who may not have it or its like again."""

    player = models.ForeignKey(
        User, models.CASCADE, related_name="revoked_names", verbose_name=_("player")
    )
    name = models.CharField(_("name"), max_length=names.MAX_LENGTH)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("revoked name")
        verbose_name_plural = _("revoked names")

    def __str__(self) -> str:
        return f"#{self.pk}"  # Not the name, which the admin's log would keep.
