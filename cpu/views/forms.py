"""The analysis board's forms: for opening a record or a link to a game, and the explorer's."""

import re
from typing import Any
from urllib.parse import parse_qsl

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.archive.filters import find_player
from games.models.choices import SIDES
from games.records import reader
from games.records.record import Record, RecordError
from games.records.writer import records_of
from games.rules import Position
from infra.unicode import fold, normalize

MAX_UPLOAD_BYTES = 2 * 1024 * 1024
MOST_GAMES = 20_000  # More than that many bytes of a download can hold.
MOST_CHARACTERS_OF_LINKS = 4000
# The host is not compared: a site may be reached by several names, and a game's id is unique.
_GAME_LINK = re.compile(r"(?<![!-~])[!-~]*?/games/([a-z0-9]+)[!-~]*", re.IGNORECASE)
_ANALYSIS_LINK = re.compile(r"(?<![!-~])[!-~]*?/analysis/\?([\w%&=+*.~-]+)[!-~]*", re.ASCII)
_CELL = re.compile(r"(?<![a-z])[a-i][1-9]", re.IGNORECASE)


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
        """Gives `records`, or the `query` of a link to the analysis board."""
        if self.errors:
            return {}
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if file and text.strip():
            raise ValidationError(_("Paste a record or choose a file, not both."), code="both")
        if self.size > MAX_UPLOAD_BYTES:
            raise ValidationError(_("This is over 2 MB. Split it into parts."), code="too_large")
        try:
            text = reader.decode(file.read()) if file else text
            if len(queries := _links(_ANALYSIS_LINK, text)) == 1:
                return {"query": dict(parse_qsl(queries[0].rstrip(".")))}
            return {"records": _linked_games(text) or reader.read(text, MOST_GAMES)}
        except RecordError as error:
            raise ValidationError(str(error), code="unreadable") from None


class _LooseChoiceField(forms.ChoiceField):
    """It may come from an address that someone typed."""

    def prepare_value(self, value: str | None) -> str:
        return fold(value or "")

    to_python = prepare_value


class ExplorerForm(forms.Form):
    moves = forms.CharField(required=False)
    player = forms.CharField(
        label=_("Player"),
        required=False,
        widget=forms.TextInput(
            {"type": "search", "placeholder": _("Everyone"), "autocapitalize": "none"}
        ),
    )
    side = _LooseChoiceField(
        label=_("Their colour"), required=False, choices={"": _("All"), **SIDES}
    )

    def clean_moves(self) -> Position:
        try:
            return reader.read_position(self.cleaned_data["moves"])
        except RecordError as error:
            raise ValidationError(str(error), code="unreadable") from None

    def clean_player(self) -> User | None:
        if not (name := self.cleaned_data["player"]):
            return None
        if not (player := find_player(name)):
            raise ValidationError(_("There is no such player."), code="unknown")
        if player.is_bot:
            raise ValidationError(_("The explorer has only games between people."), code="bot")
        return player

    def clean_side(self) -> str:
        side: str = self.cleaned_data["side"]
        if side and not (self.cleaned_data.get("player") or self.has_error("player")):
            raise ValidationError(_("Name a player, or set the colour to “All”."), code="whose")
        return side


def _links(link: re.Pattern[str], text: str) -> list[str]:
    """What a message links to, unless it has moves of its own."""
    if len(text) > MOST_CHARACTERS_OF_LINKS:
        return []
    text = normalize("NFKC", text)
    return [] if _CELL.search(link.sub(" ", text)) else link.findall(text)


def _linked_games(text: str) -> list[Record]:
    ids = dict.fromkeys(map(str.lower, _links(_GAME_LINK, text)))
    records = records_of(*ids)
    if len(records) < len(ids):
        raise RecordError(
            _(
                "The link leads to no game on this site. "
                "For a game on another site, paste its moves."
            )
        )
    return [reader.read(record)[0] for record in records.values()]
