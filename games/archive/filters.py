"""A player's history, and the filters by which its page, its download and the API narrow it."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, time
from typing import Any, Self
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.lookups import IsNull
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import BOT_LABEL, User
from games.archive import explorer, keys
from games.models import Bookmark, Game, Seat, SeatQuerySet
from games.models.actors import Actor
from games.models.choices import ENDINGS, ONLINE_MODES, SIDES, Mode, Pace
from games.records.reader import read_position
from games.records.record import RecordError
from games.rules import Ending, Position
from games.standings.statistics import OUTCOMES
from infra.time_zones import find_zone
from infra.unicode import fold, normalize

NO_CLOCK = "none"  # The pace itself is stored as nothing, which in an address means any.
# The fields that are asked of the game, and not of the seat, and the values that it stores.
_TERMS = {"pace", "rated", "ending"}
_STORED = {NO_CLOCK: "", "true": True, "false": False}
# A day outside these is moved to them, since a datetime has no room for its time zone at its ends.
_EARLIEST, _LATEST = date(1970, 1, 1), date(9000, 1, 1)
_DAY = re.compile(r"([0-9]{4})[\W年ー]+([0-9]{1,2})[\W月ー]+([0-9]{1,2})日?")
_BARE_DAY = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_TRUTHS = dict.fromkeys(["1", "yes", "on"], "true") | dict.fromkeys(["0", "no", "off"], "false")


class _Choice(forms.ChoiceField):
    def __init__(self, label: StrOrPromise, choices: Mapping[str, StrOrPromise]) -> None:
        problem = format_lazy(_("Choose one of {values}."), values=", ".join(map(repr, choices)))
        super().__init__(
            label=label,
            choices={"": _("All"), **choices},
            required=False,
            error_messages={"invalid_choice": problem},
        )


class _Day(forms.DateField):
    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(
            label=label,
            required=False,
            input_formats=["%Y-%m-%d"],
            widget=forms.DateInput({"type": "date"}),
            error_messages={"invalid": _("Give a real date, with its year first: 2027-01-31.")},
        )


class HistoryFilter(forms.Form):
    """Its fields' names are those of the address. Stars and notes are the `viewer`'s own."""

    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=100)
    outcome = _Choice(_("Result"), {"won": _("Won"), "lost": _("Lost"), "drawn": _("Drawn")})
    side = _Choice(_("Colour"), SIDES)
    mode = _Choice(_("Mode"), dict(Mode.choices))
    pace = _Choice(_("Clock"), {pace.value or NO_CLOCK: pace.label for pace in Pace})
    rated = _Choice(_("Rated or casual"), {"true": _("Rated"), "false": _("Casual")})
    ending = _Choice(_("Ending"), {k: v for k, v in ENDINGS.items() if k != Ending.ABORTED})
    opening = forms.CharField(
        label=_("Opening moves"),
        required=False,
        widget=forms.TextInput({"placeholder": "e5 d4", "autocapitalize": "none"}),
    )
    since = _Day(_("First day"))
    until = _Day(_("Last day"))
    tz = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    starred = forms.BooleanField(label=_("Starred"), required=False)
    noted = forms.BooleanField(label=_("With a note"), required=False)

    def __init__(self, query: Mapping[str, Any], viewer: User | None = None) -> None:
        given = {name: field for name, field in self.base_fields.items() if name in query}
        super().__init__({name: _tidy(field, query[name]) for name, field in given.items()})
        self.viewer = viewer

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(request.GET, request.user if request.user.is_authenticated else None)

    @property
    def more(self) -> list[forms.BoundField]:
        """The fields that the page folds away. A visitor has no stars or notes to choose by."""
        shown = self.visible_fields()[2:]
        return [f for f in shown if self.viewer or f.widget_type != "checkbox" or f.value()]

    @property
    def uses_more(self) -> bool:
        return bool(self.errors.get("tz")) or any(field.value() for field in self.more)

    def history_of(self, player: User) -> SeatQuerySet:
        """What the viewer may see, newest first. A field that has an error is left out."""
        seats = Seat.objects.held_by(Actor(player.pk)).played().history()
        if self.viewer != player:
            seats = seats.public()
        self.is_valid()
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        if opponent := chosen.get("opponent"):
            seats = seats.none() if opponent == player else seats.against(opponent.pk)
        if terms := {name: _STORED.get(chosen[name], chosen[name]) for name in _TERMS & {*chosen}}:
            seats = seats.filter(_of_game(**terms))
        conditions = self._conditions(player)
        return seats.filter(
            *(conditions[name](chosen[name]) for name in conditions if name in chosen)
        )

    def _conditions(self, player: User) -> dict[str, Callable[[Any], Q | Exists]]:
        """What each field's value asks of a seat."""
        one_sided, online = ~Q(mode=Mode.LOCAL), Q(mode__in=ONLINE_MODES)
        return {
            "outcome": lambda outcome: OUTCOMES[outcome] & one_sided,
            "side": lambda side: Q(side=side) & one_sided,
            "mode": lambda mode: Q(mode=mode),
            "pace": lambda _pace: online,
            "rated": lambda _rated: online,
            "opening": lambda position: explorer.reached(position, player),
            "since": lambda day: Q(ended_at__gte=self._moment(day, time.min)),
            "until": lambda day: Q(ended_at__lte=self._moment(day, time.max)),
            "starred": lambda _ticked: self._bookmarked(Q(starred=True)),
            "noted": lambda _ticked: self._bookmarked(~Q(note="")),
        }

    def _moment(self, day: date, at: time) -> datetime:
        zone = self.cleaned_data.get("tz") or ZoneInfo("UTC")
        return datetime.combine(min(max(day, _EARLIEST), _LATEST), at, zone)

    def _bookmarked(self, how: Q) -> Q:
        own = self.viewer.bookmarks.filter(how) if self.viewer else Bookmark.objects.none()
        return Q(game__in=own.values("game"))

    def clean_opponent(self) -> User | None:
        if not (typed := self.cleaned_data["opponent"]):
            return None
        if player := find_player(typed):
            return player
        raise ValidationError(_("There is no such player."), code="not_found")

    def clean_opening(self) -> Position | None:
        try:
            position = read_position(self.cleaned_data["opening"])
        except RecordError as error:
            raise ValidationError(str(error), code="unreadable") from None
        if len(position.moves) > keys.DEPTH:
            problem = _("An opening has at most %(most)d moves.")
            raise ValidationError(problem, code="too_long", params={"most": keys.DEPTH})
        return position if position.moves else None

    def clean_until(self) -> date | None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data["until"]
        if since and until and until < since:
            raise ValidationError(_("The last day comes before the first."), code="order")
        return until  # type: ignore[no-any-return]

    def clean_tz(self) -> ZoneInfo | None:
        if not (typed := self.cleaned_data["tz"]):
            return None
        if zone := find_zone(typed):
            return zone
        raise ValidationError(_("This time zone is not known."), code="invalid")


def find_player(typed: str) -> User | None:
    """By the name as it stands, or else as it was copied from a row or from a message."""
    bare = re.sub(rf"(?i)^(@|{re.escape(BOT_LABEL)})", "", normalize("NFKC", typed))
    for name in dict.fromkeys([typed, bare]):
        if player := User.objects.named(name).filter(is_active=True).first():
            return player
    return None


def _of_game(**terms: object) -> IsNull:
    """One lookup for each seat, in the index `game_terms`. A join may walk everyone's games."""
    game = Game.objects.filter(pk=OuterRef("game"), ended_at__isnull=False, **terms)
    return IsNull(Subquery(game.values("pk")), False)


def _tidy(field: forms.Field, typed: str) -> str:
    """A choice or a day as its widget has it, so that the page shows what it filters by."""
    if isinstance(field, forms.CharField):
        return typed
    text = fold(typed)
    if isinstance(field, _Day):
        day = _DAY.fullmatch(text) or _BARE_DAY.fullmatch(text)
        return "{}-{:0>2}-{:0>2}".format(*day.groups()) if day else text
    # The plus of a pace that was typed into an address arrives as a space.
    return _TRUTHS.get(text, re.sub(r"[ +]+", "+", text))
