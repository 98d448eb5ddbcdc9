"""What makes a public name, and when two names are the same."""

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.unicode import normalize

MAX_LENGTH = 20

_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}]")
# Invisible too, but they choose the glyph of an emoji or a kanji, so a name keeps them.
_SHAPING = regex.compile(r"[\p{Variation_Selector}\N{ZERO WIDTH JOINER}]")
_BLANK = regex.compile(r"[\s\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}]+")
_WIDTHS = regex.compile(r"[\uff01-\uff9f]+")  # Full-width ASCII, and half-width kana.
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")


def tidy(typed: str) -> str:
    """The name as it is shown: ordinary widths, single spaces, nothing hidden."""
    # Not NFKC throughout, which would also take apart the likes of "´" and "①".
    spaced = _BLANK.sub(" ", _WIDTHS.sub(lambda run: normalize("NFKC", run[0]), typed))
    shown = _INVISIBLE.sub(lambda found: found[0] if _SHAPING.match(found[0]) else "", spaced)
    return " ".join(normalize("NFC", shown).split())


def key(name: str) -> str:
    """Equal for names that differ only by case, width, spacing or hidden characters."""
    return tidy(normalize("NFKC", _SHAPING.sub("", tidy(name))).casefold())


def validate(name: str) -> None:
    if not _VISIBLE.search(key(name)):
        raise ValidationError(_("A name needs at least one visible character."), code="invisible")
    # A name is one segment of its profile's address.
    if "/" in name or not name.strip("."):
        raise ValidationError(_("A name cannot contain “/” or be only dots."), code="path")
