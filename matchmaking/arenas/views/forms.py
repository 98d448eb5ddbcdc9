"""Forms for creating an arena, for changing one, and for extending one."""

from datetime import datetime, timedelta
from itertools import chain
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import NameField, refuse_if_revoked
from accounts.models import User
from games.models.choices import Pace
from games.rules import clock
from infra.time_zones import find_zone
from matchmaking.arenas.organising import LONGEST
from matchmaking.models.arenas import MAX_NAME_LENGTH, Arena

FURTHEST_START = timedelta(days=60)


class ArenaNameField(NameField):
    """It is in no address, so it may hold a date such as 12/26."""

    default_validators = [names.validate_visible]

    def __init__(self) -> None:
        super().__init__(MAX_NAME_LENGTH)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off"}


class Switch(forms.CheckboxInput):
    """Django's checkbox takes "off" for on."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return data.get(name, "").lower() not in ("", "off", "false", "no", "0")


class ArenaForm(forms.Form):
    name = ArenaNameField()
    pace = forms.ChoiceField(
        label=_("Clock"),
        choices=[(pace, label) for pace, label in Pace.choices if clock.is_timed(pace)],
        initial=Pace.STANDARD,
        widget=forms.RadioSelect,
    )
    minutes = forms.IntegerField(
        label=_("Length in minutes"), min_value=5, max_value=180, initial=45
    )
    starts_in = forms.IntegerField(
        label=_("Starts in (minutes)"),
        min_value=0,
        max_value=FURTHEST_START // timedelta(minutes=1),
        initial=10,
        required=False,
    )
    time_zone = forms.CharField(max_length=64, required=False, widget=forms.HiddenInput)
    starts_at = forms.DateTimeField(
        label=_("Or at a set time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    # Not a checkbox, which could not be on when it is left out.
    swap_rule = forms.ChoiceField(
        label=_("Swap rule"),
        choices=[("on", _("With")), ("off", _("Without"))],
        initial="on",
        required=False,
        widget=forms.RadioSelect,
    )
    rated = forms.BooleanField(label=_("Rated"), required=False, widget=Switch)
    listed = forms.BooleanField(
        label=_("List it on the home page"),
        help_text=_("Otherwise only those who have the link can find it."),
        widget=Switch,
        required=False,
    )
    weekly = forms.BooleanField(label=_("Repeat every week"), required=False, widget=Switch)

    def __init__(self, organiser: User, data: Any = None) -> None:
        super().__init__(data)
        self.organiser = organiser

    def full_clean(self) -> None:
        with timezone.override(self._zone()):  # In which `starts_at` is read.
            super().full_clean()

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        of_arenas = self.organiser.arenas.values_list("revoked_names", flat=True)
        refuse_if_revoked(name, self.organiser, *chain.from_iterable(of_arenas))
        return name

    def clean_starts_at(self) -> datetime | None:
        starts_at: datetime | None = self.cleaned_data["starts_at"]
        if starts_at is None:
            return None
        now = timezone.now()
        if not now - timedelta(minutes=1) <= starts_at <= now + FURTHEST_START:
            raise ValidationError(_("Choose a time within the next 60 days."), code="range")
        return max(starts_at, now).astimezone(now.tzinfo)

    def clean_swap_rule(self) -> bool:
        return bool(self.cleaned_data["swap_rule"] != "off")

    def clean_time_zone(self) -> str:
        if zone := self._zone():
            return zone.key
        raise ValidationError(_("This time zone is not known."), code="invalid")

    def clean(self) -> dict[str, Any]:
        """Leaves `starts_at` alone to say when it starts. A set time comes before `starts_in`."""
        data = self.cleaned_data
        starts_in = data.pop("starts_in", None)
        if {"starts_in", "starts_at", "time_zone"} & set(self.errors) or data["starts_at"]:
            return data
        if starts_in is None:
            self.add_error("starts_in", _("Say when it starts."))
        else:
            data["starts_at"] = timezone.now() + timedelta(minutes=starts_in)
        return data

    def _zone(self) -> ZoneInfo | None:
        return find_zone(self.data.get("time_zone", "").strip() or "UTC")


class ArenaChangeForm(ArenaForm):
    """Its time is read in the zone in which the arena was planned."""

    starts_in = time_zone = None  # type: ignore[assignment]
    starts_at = forms.DateTimeField(widget=forms.DateTimeInput({"type": "datetime-local"}))
    minutes = forms.IntegerField(
        label=_("Length in minutes"), min_value=5, max_value=LONGEST // timedelta(minutes=1)
    )

    def __init__(self, arena: Arena, organiser: User, data: Any = None) -> None:
        super().__init__(organiser, data)
        self.arena = arena
        self.fields["starts_at"].label = _("Starts at (%(zone)s)") % {"zone": arena.time_zone}
        self.initial = forms.model_to_dict(arena, self.fields) | {
            "minutes": arena.length,
            "starts_at": f"{arena.starts_at.astimezone(self._zone()):%Y-%m-%dT%H:%M}",
            "swap_rule": "on" if arena.swap_rule else "off",
        }

    def clean_starts_at(self) -> datetime | None:
        """The field has no seconds, and their loss is no change."""
        if self.cleaned_data["starts_at"] == self.arena.starts_at.replace(second=0, microsecond=0):
            return self.arena.starts_at
        return super().clean_starts_at()

    def _zone(self) -> ZoneInfo:
        return ZoneInfo(self.arena.time_zone)


class ExtensionForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=180, required=False)

    def clean_minutes(self) -> int:
        return int(self.cleaned_data["minutes"] or 10)
