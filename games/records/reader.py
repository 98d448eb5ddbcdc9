"""Reading one or many games from a record."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _

from accounts.unicode import normalize
from games.records.record import RESULT_MARKS, Record, RecordError
from games.records.tokens import Kind, Token, not_a_move, tokenize
from games.rules import (
    Cell,
    Ending,
    GameOverError,
    OccupiedCellError,
    Outcome,
    Position,
    Result,
    UnknownCellError,
)

MAX_GAME_BYTES = 64 * 1024
MAX_POSITION_CHARACTERS = 1000
_RESULTS = {mark: result for result, mark in RESULT_MARKS.items()} | {r.value: r for r in Result}


def decode(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:  # UTF-16 without its mark would otherwise pass.
            return data.decode("utf-8-sig")
    raise RecordError(_("This is not UTF-8 text. Save the record as UTF-8."))


def read(text: str, most_games: int | None = None) -> list[Record]:
    # The bytes that come before each line, and before the end.
    offsets = [0, *accumulate(len(line.encode(errors="replace")) for line in text.splitlines(True))]
    _check_size(max(end - start for start, end in pairwise([0, *offsets])))
    drafts, began = [_Draft()], 0
    for token in tokenize(text):
        _check_size(offsets[token.line - 1] - began)
        if drafts[-1].ends_before(token):
            if len(drafts) == most_games:
                problem = _("This holds over %(most)d games. Split it into parts.")
                raise RecordError(problem % {"most": most_games})
            drafts.append(_Draft(note=drafts[-1].note))
            began = offsets[token.line - 1]
        drafts[-1].add(token)
    _check_size(offsets[-1] - began)
    records = [draft.finish() for draft in drafts if draft.tags or draft.position.moves]
    if not records:
        raise RecordError(_("No moves were found. A move is a cell's name, such as e5."))
    return records


def read_position(text: str) -> Position:
    """The position after one game's moves. No text is the empty board."""
    if len(text) > MAX_POSITION_CHARACTERS:
        raise RecordError(_("This is too long for one position. Open it as a record."))
    return read(text)[0].position if text.strip() else Position()


def _check_size(size: int) -> None:
    if size > MAX_GAME_BYTES:
        raise RecordError(_("One game's record cannot be over 64 KB."))


@dataclass
class _Draft:
    """A game that is being read."""

    tags: dict[str, Token] = field(default_factory=dict)  # By name in lower case.
    position: Position = field(default_factory=Position)
    result_mark: Token | None = None
    note: Token | None = None  # Since the last move.
    titled: bool = False
    last_move_line: int = 0
    last: Token | None = None
    numbered_from: int = 1
    depth: int = 0  # Of parentheses.
    depth_of_moves: int = 0

    def ends_before(self, token: Token) -> bool:
        """Whether the token belongs to the next game."""
        played = len(self.position.moves)
        if token.kind is Kind.TAG:
            return bool(played) or token.text.lower() in self.tags
        if token.kind not in (Kind.MOVE, Kind.NUMBER) or not self.last or not played:
            return False
        first_number = token.text == str(self.numbered_from) and token.line > self.last.line
        after_the_end = self.note and (
            self.position.outcome or self.result_mark or self._next_title()
        )
        return bool(
            self.last.kind is Kind.RESULT or (first_number and played >= 2) or after_the_end
        )

    def _next_title(self) -> bool:
        """In a file of titled games, a note after an empty line begins the next."""
        return bool(self.titled and self.note and self.note.line > self.last_move_line + 1)

    def add(self, token: Token) -> None:
        match token.kind:
            case Kind.TAG:
                self.tags[token.text.lower()] = token
            case Kind.RESULT:
                self.result_mark = token
            case Kind.NOTE:
                self._note(token)
            case Kind.BRACKET:
                self.depth = max(0, self.depth + (1 if token.text == "(" else -1))
                return
            case Kind.NUMBER:
                self._check_number(token)
            case Kind.MOVE:
                self._play(token)
        self.last = token

    def finish(self) -> Record:
        tags = {token.text: token.value for token in self.tags.values()}
        outcome = self.position.outcome
        result = outcome.result if outcome else None
        for token in filter(None, [self.tags.get("result"), self.result_mark]):
            stated = _stated_result(token)
            if stated and result and stated != result:
                raise _error(_("the result “%(text)s” contradicts the rest of the game."), token)
            result = result or stated
        if not outcome and "termination" in self.tags:
            outcome = _stated_outcome(self.tags["termination"], result)
        return Record(self.position, outcome, result, tags)

    def _note(self, token: Token) -> None:
        numbered = token.text[0].isdigit() and self.last and self.last.kind is Kind.MOVE
        if numbered and not self.position.outcome and token.line == self.last_move_line + 1:
            raise not_a_move(token)
        self.note = token

    def _check_number(self, token: Token) -> None:
        """A number counts turns or moves. Any other may be a mistyped move, or show a gap."""
        played = len(self.position.moves)
        if not played and token.text == "0":
            self.numbered_from = 0
        fitting = {played + self.numbered_from, played // 2 + self.numbered_from}
        if token.text.lstrip("0") not in {str(number).lstrip("0") for number in fitting}:
            raise _error(_("“%(text)s” is neither a move nor the number of this move."), token)

    def _play(self, token: Token) -> None:
        if not self.position.moves:
            self.depth_of_moves, self.titled, self.note = self.depth, bool(self.note), None
        elif self.note:  # Between two moves, it may stand for one.
            raise not_a_move(self.note)
        elif self.depth > self.depth_of_moves:
            raise _error(_("“%(text)s” is in parentheses. Put remarks in curly brackets."), token)
        if token.value not in ("", self.position.turn):
            raise self._move_error(
                _("“%(text)s” is labelled with the side that is not to move."), token
            )
        self.last_move_line = token.line
        try:
            self.position = self.position.play(Cell.named(token.text.lower()))
        except UnknownCellError:
            raise self._move_error(_("there is no cell “%(text)s”."), token) from None
        except OccupiedCellError:
            raise self._move_error(_("“%(text)s” is already taken."), token) from None
        except GameOverError:
            raise self._move_error(_("“%(text)s” comes after the game's end."), token) from None

    def _move_error(self, problem: str, token: Token) -> RecordError:
        place = {"line": token.line, "move": len(self.position.moves) + 1}
        place_text = _("Line %(line)d, move %(move)d: ") % place
        return RecordError(place_text + problem % {"text": token.text[:40]})


def _stated_result(token: Token) -> Result | None:
    text = _plain(token.value if token.kind is Kind.TAG else token.text)
    if text in ("", "*", "?"):
        return None
    marks = {"".join(filter(str.isalnum, mark)): result for mark, result in _RESULTS.items()}
    try:
        return marks["".join(c for c in text if c.isascii() and c.isalnum())]
    except KeyError:
        raise _error(_("the result “%(text)s” is not 1-0, 0-1, 1/2-1/2 or *."), token) from None


def _stated_outcome(token: Token, result: Result | None) -> Outcome | None:
    text = _plain(token.value)
    if text in ("", "?", "normal", "unterminated"):
        return None
    if text not in [ending.value for ending in Ending if not ending.on_board]:
        raise _error(_("the moves do not show the ending “%(text)s”."), token)
    ending = Ending(text)
    if (ending is Ending.ABORTED) != (result is None):
        raise _error(_("the ending “%(text)s” does not fit the result."), token)
    return Outcome(result, ending)


def _plain(text: str) -> str:
    return normalize("NFKC", text).strip().lower()


def _error(problem: str, token: Token) -> RecordError:
    text = token.value if token.kind is Kind.TAG else token.text
    return RecordError(_("Line %(line)d: ") % {"line": token.line} + problem % {"text": text[:40]})
