"""Splitting a record, as people type and paste it, into the things that it says."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import regex
from django.utils.translation import gettext as _

from accounts.unicode import normalize
from games.records.record import RecordError
from games.rules import Side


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
    # A tag's value, its text being its name; or the side with which a move is labelled.
    value: str = ""


_FLAGS = regex.VERBOSE | regex.IGNORECASE | regex.VERSION1
_KANA_OR_KANJI = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_TAG_OR_COMMENT = regex.compile(
    r"""[\[［] \h* (?P<name>\w+) \h* ["“”＂] (?P<value>(?:\\.|[^\\\n]){0,1000}?) ["“”＂] \h* [\]］]
      | [{｛] [^{}｛｝]* [}｝]
      | ^ \h* [#＃] (?!\h*\d|[a-i]\d) .*""",
    regex.VERBOSE | regex.MULTILINE,
)
_TOKEN = regex.compile(
    rf"""(?P<RESULT> (?<![\w.]) (?:1~0|0~1|1[/⁄]2~1[/⁄]2) (?!\w) | (?<!\S) \* (?=\s*$) )
      | (?P<MOVE> (?:[a-z][0-9]+)++ (?![\p{{Latin}}\d]) )
      | (?P<NUMBER> [0-9]++ (?!\p{{Latin}}) | [0-9]++ (?=(?:[a-z][0-9]+)++(?!\p{{Latin}})) )
      | (?P<WORD> {_KANA_OR_KANJI}+ | [[\p{{L}}\p{{N}}\p{{M}}]--\p{{Han}}]+ )
      | (?P<BRACKET> [()] )""".replace("~", r"\h*[\p{Pd}−ー]\h*"),
    _FLAGS,
)
# What a line may hold that says nothing, each with what stands in for it.
_NOISE = {
    r"(?<!\S)\S*[?&]moves=(\w*)\S*": r"\1",  # A link to the analysis board.
    r"\d{4}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]\d{4} | ^\d\d?/\d\d?$": " ",  # A date.
    r"\b\d\d?:\d\d(:\d\d)?": " ",  # A time.
    r"まで\d+手.*": " ",  # How a Japanese record signs off.
    r"(?<=\d)\.0\b": "",  # A spreadsheet's way with whole numbers.
    r"\bB:": " blue ",
    r"\bR:": " red ",
}
_NOISES = {regex.compile(noise, regex.VERBOSE): stand_in for noise, stand_in in _NOISE.items()}
_HIDDEN, _CIRCLED = regex.compile(r"\p{Cf}"), regex.compile(r"[①-⒛]")
_SIDES = {
    **dict.fromkeys(["blue", "青", "先手"], Side.BLUE),
    **dict.fromkeys(["red", "赤", "後手"], Side.RED),
}
# Other words that people put between moves.
_LABEL = regex.compile(
    r"moves?|turn|no|ply|and|then|result|swap|resign(s|ed)?|手目?|棋譜|手順|結果|番号|投了|ー+",
    _FLAGS,
)
# A word that cannot be a mistyped move.
_PROSE = regex.compile(rf"\p{{L}}{{3,}} | \p{{L}}{{4,}}\d+ | {_KANA_OR_KANJI}+", _FLAGS)
# An empty field or a dash where a move should be, which would shift the rest to the wrong side.
_GAP = regex.compile(
    r"\d (?=\W*+[a-i]\d) \W*? (?:[,;]\h*[,;]|\h--\h) | ^\d+\t\t\W*+[a-i]\d", _FLAGS
)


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
            yield Token(Kind.TAG, normalize("NFKC", found["name"]), line, value)
    yield from _move_text(text[start:], line)


def not_a_move(token: Token) -> RecordError:
    message = _(
        "Line %(line)d: “%(text)s” is not a move. "
        "Put remarks in curly brackets, and begin a title that names a cell with #."
    )
    return RecordError(message % {"line": token.line, "text": token.text[:40]})


def _move_text(text: str, first_line: int) -> Iterator[Token]:
    for line, typed in enumerate(text.split("\n"), start=first_line):
        if not typed:
            continue
        plain = _plain(typed)
        if _GAP.search(plain):
            raise RecordError(_("Line %(line)d: a move is missing.") % {"line": line})
        heading, _colon, rest = plain.partition(":")
        headed = rest and _is_note(_scan(heading, line)) and not _is_note(_scan(plain, line))
        for part in [heading, rest] if headed else [plain]:
            tokens = _scan(part, line)
            if _is_note(tokens):
                yield Token(Kind.NOTE, part.strip(), line)
                yield from (token for token in tokens if token.kind is Kind.RESULT)
            else:
                yield from _without_words(tokens)


def _plain(typed: str) -> str:
    # Spaced first, or a circled number would join the move before it.
    spaced = _CIRCLED.sub(r" \g<0> ", _HIDDEN.sub("", typed))
    plain = normalize("NFKC", spaced)
    for noise, stand_in in _NOISES.items():
        plain = noise.sub(stand_in, plain)
    return plain


def _scan(text: str, line: int) -> list[Token]:
    return [Token(Kind[str(found.lastgroup)], found[0], line) for found in _TOKEN.finditer(text)]


def _is_label(word: str) -> bool:
    return word.lower() in _SIDES or bool(_LABEL.fullmatch(word))


def _is_note(tokens: list[Token]) -> bool:
    """Whether this is a title, a heading or a remark: words, and no move."""
    words = [t.text for t in tokens if t.kind is Kind.WORD and not _is_label(t.text)]
    prose = len(words) > 2 or any(map(_PROSE.fullmatch, words))
    return prose and not any(token.kind is Kind.MOVE for token in tokens)


def _without_words(tokens: list[Token]) -> Iterator[Token]:
    sides = [_SIDES[token.text.lower()] for token in tokens if token.text.lower() in _SIDES]
    if sides == [Side.RED, Side.BLUE] and not any(token.kind is Kind.MOVE for token in tokens):
        raise RecordError(
            _("Line %(line)d: Blue's column must come first.") % {"line": tokens[0].line}
        )
    side = ""
    for token in tokens:
        if token.kind is Kind.MOVE:
            for name in regex.findall(r"\D\d+", token.text):
                yield Token(Kind.MOVE, name, token.line, side)
        elif token.kind is not Kind.WORD:
            yield token
        elif _is_label(token.text):
            side = _SIDES.get(token.text.lower(), side)
        else:
            raise not_a_move(token)
