"""The forms of the settings page."""

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("Automatic")), *settings.LANGUAGES],
        widget=forms.RadioSelect,
    )
    theme = forms.ChoiceField(
        label=_("Theme"),
        required=False,
        choices={"": _("Automatic"), "light": _("Light"), "dark": _("Dark")},
        widget=forms.RadioSelect,
    )
    sound = forms.BooleanField(label=_("Sound"), required=False)
    lose_marks = forms.BooleanField(
        label=_("“Lose” marks"),
        help_text=_("Mark the cells that would make three. You are asked to confirm either way."),
        required=False,
    )
    one_tap = forms.BooleanField(
        label=_("Place with one tap"),
        help_text=_("Without the preview on a touch screen. A “lose” cell still asks first."),
        required=False,
    )
    cell_names = forms.BooleanField(label=_("Names on the cells"), required=False)
    mute_greetings = forms.BooleanField(label=_("Mute opponents' greetings"), required=False)


class DeleteAccountForm(forms.Form):
    name = forms.CharField(label=_("Type your name to confirm"))

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> None:
        if names.key(self.cleaned_data["name"]) != self.user.name_key:
            raise ValidationError(_("That is not your name."), code="mismatch")
