"""Splitting a record, as people type and paste it, into the things that it says."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import regex
from django.utils.translation import gettext as _

from games.records.record import RecordError


class Kind(Enum):
    TAG = auto()
    MOVE = auto()  # Shaped like a cell's name. Whether there is such a cell is not yet known.
    NUMBER = auto()
    RESULT = auto()
    WORD = auto()
    BRACKET = auto()
    NOTE = auto()


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str
    line: int
    value: str = ""  # Of a tag, whose text is its name.


_TAG_OR_COMMENT = regex.compile(
    r"""[\[［] \h* (?P<name>\w+) \h* ["“”＂] (?P<value>(?:\\.|[^\\\n]){0,1000}?) ["“”＂] \h* [\]］]
      | [{｛] [^{}｛｝]* [}｝]
      | ^ \h* [#＃] (?!\h*\d) .*""",
    regex.VERBOSE | regex.MULTILINE,
)
_TOKEN = regex.compile(
    r"""(?P<RESULT> (?<![\w.]) (?:1\h*[\p{Pd}−ー]\h*0 | 0\h*[\p{Pd}−ー]\h*1
                                | 1[/⁄]2\h*[\p{Pd}−ー]\h*1[/⁄]2) (?!\w) )
      | (?P<MOVE> (?:[a-z][0-9]+)++ (?![\p{Latin}\d]) )
      | (?P<NUMBER> [0-9]++ (?!\p{Latin}) | [0-9]++ (?=(?:[a-z][0-9]+)++(?!\p{Latin})) )
      | (?P<WORD> [\p{Han}\p{Hiragana}\p{Katakana}ー]+ | [[\p{L}\p{N}\p{M}]--\p{Han}]+ )
      | (?P<BRACKET> [()] )""",
    regex.VERBOSE | regex.IGNORECASE | regex.VERSION1,
)
# Words that people put between moves.
_LABELS = regex.compile(
    r"blue|red|moves?|turn|no|ply|and|then|result|手目?|[青赤]|[先後]手|棋譜|手順|結果|番号|ー+",
    regex.IGNORECASE,
)
# A word too long to be a mistyped move.
_PROSE = regex.compile(r"\p{L}{3,}|\p{L}{4,}\d+|[\p{Han}\p{Hiragana}\p{Katakana}ー]{2,}")
_RED_FIRST = regex.compile(
    r"(?:\W|no|move|turn)*(?:red|赤)\W+(?:blue|青)(?:\W|no|move|turn)*", regex.I
)
_DATE = regex.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d(:\d\d)?")


def tokenize(text: str) -> Iterator[Token]:
    """Comments, labels and punctuation are dropped. Any other word among moves is refused."""
    text = "\n".join(text.removeprefix("\ufeff").splitlines())
    start, line = 0, 1
    for found in _TAG_OR_COMMENT.finditer(text):
        yield from _move_text(text[start : found.start()], line)
        line += text.count("\n", start, found.end())
        start = found.end()
        if found["name"]:
            value = regex.sub(r"\\([\\\"“”＂])", r"\1", found["value"])
            yield Token(Kind.TAG, unicodedata.normalize("NFKC", found["name"]), line, value)
    yield from _move_text(text[start:], line)


def _move_text(text: str, first_line: int) -> Iterator[Token]:
    for line, typed in enumerate(text.split("\n"), start=first_line):
        # Spaced first, or a circled number would join the move before it.
        spaced = regex.sub(r"[①-⒛]", r" \g<0> ", regex.sub(r"\p{Cf}", "", typed))
        plain = _DATE.sub(" ", unicodedata.normalize("NFKC", spaced))
        plain = regex.sub(r"(?<=\d)\.0\b", "", plain)  # A spreadsheet's way with whole numbers.
        if _RED_FIRST.fullmatch(plain):
            raise RecordError(_("Line %(line)d: Blue's column must come first.") % {"line": line})
        heading, _colon, rest = plain.partition(":")
        for part in [plain] if _is_note(_scan(plain, line)) else [heading, rest]:
            tokens = _scan(part, line)
            if _is_note(tokens):
                yield Token(Kind.NOTE, part.strip(), line)
                yield from (token for token in tokens if token.kind is Kind.RESULT)
            else:
                yield from _without_words(tokens)


def _scan(text: str, line: int) -> list[Token]:
    return [Token(Kind[str(found.lastgroup)], found[0], line) for found in _TOKEN.finditer(text)]


def _is_note(tokens: list[Token]) -> bool:
    """Whether this is a title, a heading or a remark: words, and no move."""
    words = [token.text for token in tokens if token.kind is Kind.WORD]
    prose = any(_PROSE.fullmatch(word) and not _LABELS.fullmatch(word) for word in words)
    return prose and not any(token.kind is Kind.MOVE for token in tokens)


def _without_words(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.kind is Kind.MOVE:
            for name in regex.findall(r"\D\d+", token.text):
                yield Token(Kind.MOVE, name, token.line)
        elif token.kind is not Kind.WORD:
            yield token
        elif not _LABELS.fullmatch(token.text):
            raise not_a_move(token)


def not_a_move(token: Token) -> RecordError:
    message = _(
        "Line %(line)d: “%(text)s” is not a move. "
        "Put remarks in curly brackets, and begin a title that names a cell with #."
    )
    return RecordError(message % {"line": token.line, "text": token.text[:40]})
