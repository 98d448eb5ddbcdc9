"""Writing games as records that the reader gives back unchanged."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from games.models import Game, Seat
from games.models.choices import Mode
from games.records.record import RESULT_MARKS
from games.rules import Ending, Result, Side

LINE_WIDTH = 80


def write(tags: Mapping[str, str], moves: Sequence[str]) -> str:
    escaped = {name: re.sub(r'[\\"“”＂]', r"\\\g<0>", value) for name, value in tags.items()}
    head = "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
    # A turn is joined by "_" while the text is wrapped, so that it stays on one line.
    turns = ["_".join([f"{n // 2 + 1}.", *moves[n : n + 2]]) for n in range(0, len(moves), 2)]
    body = " ".join([*turns, tags.get("Result", "*")])
    return (
        f"{head}\n{textwrap.fill(body, LINE_WIDTH, break_on_hyphens=False).replace('_', ' ')}\n\n"
    )


def write_game(game: Game) -> str:
    return write(tags_of(game), [move.cell for move in game.moves.all()])


def tags_of(game: Game) -> dict[str, str]:
    """In English whatever the site's language, since programs read them."""
    seats = {seat.side: seat for seat in game.seats.all()}
    off_board = game.ending and not Ending(game.ending).on_board
    tags = {
        "Game": game.id,
        "Date": f"{game.created_at:%Y.%m.%d}",
        "Mode": game.mode,
        **{side.title(): _name(game, seats[side]) for side in Side},
        "Rung": str(game.rung or ""),
        "Result": RESULT_MARKS[Result(game.result)] if game.result else "*",
        "Termination": game.ending if off_board else "",
        "TimeControl": game.pace,
        "Rated": "yes" if game.rated else "",
        "Swap": "taken" if game.swapped else "allowed" if game.swap_rule else "",
        "Assisted": "yes" if game.assisted and game.mode == Mode.CPU else "",
        "Preset": str(game.preset_plies or ""),
    }
    return {name: value for name, value in tags.items() if value}


def _name(game: Game, seat: Seat) -> str:
    if seat.is_cpu and game.opponent:
        return f"CPU ({game.opponent.code})"
    return (seat.user and seat.user.labelled_name) or "?"
