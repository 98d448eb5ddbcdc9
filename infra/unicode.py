"""Unicode normalisation of text from strangers."""

import unicodedata
from typing import Literal

import regex

# No language stacks more than 30 marks on a letter (Unicode Standard Annex 15).
_PILE = regex.compile(r"([\p{M}\p{Grapheme_Extend}]{30})")


def normalize(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """Python's takes quadratic time over a pile of marks, and meanwhile no other thread runs."""
    return "".join(unicodedata.normalize(form, part) for part in _PILE.split(text))


def fold(typed: str) -> str:
    """A word such as a choice, whatever its letter case and width."""
    return normalize("NFKC", typed).strip().casefold()
