"""People, bots and guests."""

import secrets
from collections.abc import Collection
from datetime import datetime
from typing import Any, ClassVar

from django.apps import apps
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.db.models.functions import Length
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.glicko import PROVISIONAL_ABOVE, Rating, after_absence

NAME_TAKEN = _("Someone already has this name.")

BOT_LABEL = "[BOT]"  # It comes before the name, since a long title is cut short at its end.

_RATED = Q(is_active=True, is_barred=False, rated_games__gt=0)
_RANKED = _RATED & Q(owner=None)
# All that the leaderboard filters by, so that places are counted in an index alone.
_RANKING_FIELDS = [
    *["-rating", "id", "deviation", "established_until"],
    *["rated_games", "is_active", "is_barred", "owner"],
]


def new_invite_token() -> str:
    return secrets.token_hex(12)


class GuestManager(models.Manager["User"]):
    def get_queryset(self) -> models.QuerySet["User"]:
        return super().get_queryset().filter(is_guest=True)


class UserManager(BaseUserManager["User"]):
    """The players, who are people and bots. It never finds a guest."""

    use_in_migrations = True  # Or historical models would have only `everyone`.

    def get_queryset(self) -> models.QuerySet["User"]:
        return super().get_queryset().filter(is_guest=False)

    def create_user(self, name: str, owner: "User | None" = None) -> "User":
        user = self.model(name=names.tidy(name), owner=owner)
        user.set_unusable_password()
        user.save()
        return user

    def active(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True)

    def people(self) -> models.QuerySet["User"]:
        return self.active().filter(owner=None)

    def bots(self) -> models.QuerySet["User"]:
        return self.active().filter(owner__isnull=False)

    def with_bots(self, user_id: int) -> list[int]:
        """The ids of a player and of their bots."""
        return [user_id, *self.filter(owner=user_id).values_list("pk", flat=True)]

    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(name_key=names.key(name))

    def search(self, text: str) -> models.QuerySet["User"]:
        """Active people whose names contain the text, however spelled. The closest first."""
        exact, loose = names.key(text), names.search_key(text)
        matches = Q(name_key__contains=exact)
        if loose:  # Nothing is left of a name like "(*_*)".
            matches |= Q(search_key__contains=loose)
        found = self.people().filter(matches).alias(is_other=~Q(name_key=exact))
        return found.order_by("is_other", Length("name_key"), "name_key")

    def ranked(self, *, bots: bool = False) -> models.QuerySet["User"]:
        """People and bots play no rated game together, so their ratings do not compare."""
        rated = User.everyone.filter(_RATED)  # No guest is, and the index does not say who is one.
        return rated.filter(owner__isnull=not bots).order_by("-rating", "pk")

    def friends_of(self, user: "User") -> models.QuerySet["User"]:
        accepted = apps.get_model("accounts", "Friendship").objects.accepted()
        # One list, since for an OR of two PostgreSQL would go through every player.
        asked = accepted.filter(sender=user).values("receiver")
        return self.active().filter(
            pk__in=asked.union(accepted.filter(receiver=user).values("sender"))
        )

    def locking(self, ids: Collection[int]) -> models.QuerySet["User"]:
        """Always in id order, so that none deadlock."""
        return self.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")

    def lock(self, *ids: int) -> dict[int, "User"]:
        """Fresh copies, locked until commit."""
        return {user.pk: user for user in self.locking(ids)}


class User(AbstractBaseUser, PermissionsMixin):
    """A player or a guest. Nothing that Google tells about the person is kept here."""

    name = models.CharField(_("name"), max_length=names.MAX_LENGTH, validators=[names.validate])
    # For a guest, who has no name, it is the token in their session.
    name_key = models.TextField(unique=True, editable=False)
    search_key = models.TextField(default="", editable=False)
    # Capitalised, since the admin's history looks up the translation of a form's label.
    is_active = models.BooleanField(_("Active"), default=True)
    is_staff = models.BooleanField(_("Operator"), default=False)
    # While a bar stands against them or their owner. Stored so that the leaderboard's index has it.
    is_barred = models.BooleanField(_("barred from rated games"), default=False, editable=False)
    # A guest never signs in. Their `last_login` is when they last began a game or made progress.
    is_guest = models.BooleanField(default=False, editable=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    invite_token = models.CharField(max_length=32, unique=True, default=new_invite_token)
    preferences = models.JSONField(default=dict, blank=True)
    # Set for a bot, and only for a bot: the person who answers for it.
    owner = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="bots",
        db_index=False,
        verbose_name=_("owner"),
    )

    # As the last rated game left them. `glicko` adds the time since.
    rating = models.FloatField(_("rating"), default=Rating().value)
    deviation = models.FloatField(_("rating deviation"), default=Rating().deviation)
    volatility = models.FloatField(default=Rating().volatility)
    rated_games = models.PositiveIntegerField(_("rated games"), default=0)
    last_rated_at = models.DateTimeField(_("last rated game"), null=True, blank=True)
    # When time away makes the rating provisional. Stored so that the leaderboard can filter by it.
    established_until = models.DateTimeField(null=True, blank=True)

    # The default, so that `dumpdata` is whole. Look a player up in `objects`, not in `User`.
    everyone: ClassVar[models.Manager["User"]] = BaseUserManager()
    objects: ClassVar[UserManager] = UserManager()
    guests: ClassVar[GuestManager] = GuestManager()

    USERNAME_FIELD = "name_key"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(fields=_RANKING_FIELDS, condition=_RANKED, name="user_ranked"),
            models.Index(
                fields=_RANKING_FIELDS,
                condition=_RANKED & Q(deviation__lte=PROVISIONAL_ABOVE),
                name="user_established",
            ),
            models.Index(fields=["id"], condition=Q(is_active=False), name="user_deactivated"),
            models.Index(fields=["owner"], condition=Q(owner__isnull=False), name="user_bots"),
            models.Index(fields=["last_login"], condition=Q(is_guest=True), name="user_guests"),
        ]

    def __str__(self) -> str:
        return self.name or f"Guest {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.is_guest:
            self.name_key, self.search_key = names.key(self.name), names.search_key(self.name)
        if "name" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, "name_key", "search_key"}
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.name])

    def clean(self) -> None:
        if self.name and User.objects.named(self.name).exclude(pk=self.pk).exists():
            raise ValidationError({"name": ValidationError(NAME_TAKEN, code="taken")})

    def get_short_name(self) -> str:
        return self.name

    @property
    def public_name(self) -> str | None:
        """A deactivated player's name is shown to no one, since it may be the reason."""
        return self.name if self.is_active and not self.is_guest else None

    @property
    def is_bot(self) -> bool:
        return self.owner_id is not None

    @property
    def is_ranked(self) -> bool:
        """Whether `ranked` finds them."""
        return self.is_active and self.rated_games > 0 and not self.is_barred

    @property
    def labelled_name(self) -> str | None:
        """The public name for plain text, where no badge can tell a bot from a person."""
        name = self.public_name
        return f"{BOT_LABEL} {name}" if name and self.is_bot else name

    @property
    def glicko(self) -> Rating:
        return self.glicko_at(timezone.now())

    def glicko_at(self, moment: datetime) -> Rating:
        stored = Rating(self.rating, self.deviation, self.volatility)
        return after_absence(stored, moment - (self.last_rated_at or moment))


class BotToken(models.Model):
    """What is kept of the secret with which a bot opens sockets."""

    bot = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="token")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of bot {self.pk}"


class DeletedAccount(models.Model):
    """Enough to know a deleted player in a backup, so that a restore does not bring them back.

    An id alone would not do: other sites use the same ones, and so may this one after a restore.
    """

    player_id = models.BigIntegerField()
    date_joined = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player_id", "date_joined"], name="one_deletion")
        ]

    def __str__(self) -> str:
        return f"Deleted player {self.player_id}"
