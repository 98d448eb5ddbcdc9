"""The form for opening a record."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.records import reader
from games.records.record import RecordError

MAX_UPLOAD_BYTES = 2 * 1024 * 1024
MOST_GAMES = 20_000  # More than that many bytes of a download can hold.


class ImportForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a record"),
        required=False,
        strip=False,  # Or an error's line number would be off.
        widget=forms.Textarea({"rows": 8, "placeholder": "e5 d4 e6 …"}),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False)

    @property
    def size(self) -> int:
        file = self["file"].data
        return len((self["text"].data or "").encode()) + (file.size if file else 0)

    @property
    def cost(self) -> int:
        """How many imports this counts as. One that is too large is not read at all."""
        return 1 + (self.size // reader.MAX_GAME_BYTES if self.size <= MAX_UPLOAD_BYTES else 0)

    def clean(self) -> dict[str, Any]:
        """Gives `records`."""
        if self.errors:
            return {}
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if file and text.strip():
            raise ValidationError(_("Paste a record or choose a file, not both."), code="both")
        if self.size > MAX_UPLOAD_BYTES:
            raise ValidationError(_("This is over 2 MB. Split it into parts."), code="too_large")
        try:
            return {
                "records": reader.read(reader.decode(file.read()) if file else text, MOST_GAMES)
            }
        except RecordError as error:
            raise ValidationError(str(error), code="unreadable") from None
