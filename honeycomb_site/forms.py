"""The settings form."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _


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
    cell_names = forms.BooleanField(label=_("Names on the cells"), required=False)
