"""What is already proved of the moves that the opening explorer lists. Nothing here searches."""

from collections.abc import Iterable
from functools import cache
from itertools import chain

from cpu.engine.book import read_book
from cpu.engine.geometry import cell_of, each
from cpu.engine.openings import proved_result
from cpu.study import services
from cpu.verdicts import Verdict
from games.archive import keys
from games.models.actors import Actor
from games.rules import Cell, Position, Result
from games.services import fair_play
from infra.refusals import RefusalError


def verdicts(actor: Actor, position: Position, cells: Iterable[str]) -> dict[str, Verdict]:
    """For the side to move. There are none where they would be help with an unfinished game."""
    if not (cells := list(cells)) or not _may_know(actor, position):
        return {}
    heat_map = services.stored_heat_map(position)
    is_lost = _verdict(position, position) is Verdict.LOSS

    def verdict(cell: str) -> Verdict:
        if heat_map and heat_map.worths[cell].verdict is not Verdict.OPEN:
            return heat_map.worths[cell].verdict
        return Verdict.LOSS if is_lost else _verdict(position.play(Cell.named(cell)), position)

    return {cell: verdict(cell) for cell in cells}


def _may_know(actor: Actor, position: Position) -> bool:
    try:
        fair_play.refuse_help(actor, position)
    except RefusalError:
        return False
    return not fair_play.would_help(actor, position)


def _verdict(position: Position, before: Position) -> Verdict:
    return Verdict.of(_proved_result(position), before.turn)


def _proved_result(position: Position) -> Result | None:
    """By the rules, the table of openings or the book."""
    if position.outcome:
        return position.outcome.result
    if position.win_cells():
        return Result.win_for(position.turn)
    if keys.key([cell.name for cell in position.moves]) in _won_by_the_book():
        return Result.BLUE
    return proved_result(position)


@cache
def _won_by_the_book() -> set[int]:
    """The keys of its positions, before Blue's move and after."""
    won = set()
    for (blue, red), move in read_book().items():
        stones = chain.from_iterable(zip(each(blue), each(red), strict=True))
        moves = [cell_of(stone).name for stone in [*stones, move]]
        won |= {keys.key(moves[:-1]), keys.key(moves)}
    return won
