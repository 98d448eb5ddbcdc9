"""The table of one- and two-stone openings. It needs neither Numba nor NumPy."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from games.rules import CELLS, Cell, Position, Result
from games.rules.symmetry import shape

TABLE_FILE = Path(__file__).with_name("data") / "openings.txt"
# One cell of each kind, up to symmetry.
DISTINCT_FIRST_MOVES = ("e5", "d4", "c4", "c3", "b3", "b2", "a3", "a2", "a1")
# For variety, a move is as good as the best if Blue's chances after them differ by no more.
NEAR_ENOUGH = 0.04
SECOND_BEST_MARGIN = 0.12  # The same, so that Red has more than one kind of reply.
# Where every reply loses, a testing one took at least this share of the longest search to refute.
TESTING_SHARE = 0.25


@dataclass(frozen=True, slots=True)
class Opening:
    """What is known of an opening."""

    # With best play. None unless it is proved and the checker has walked the proof.
    result: Result | None
    # 0 or 1 if the result is proved, and otherwise an estimate.
    blue_chance: float
    # How many were searched for the estimate, or to find the proof.
    nodes: int
    # Blue's move in the proof, on the board as the table spells it. `winning_moves` turns it.
    third_stone: Cell | None = None


def opening(position: Position) -> Opening:
    """For a position with one or two stones, in any orientation.

    A first move is worth what Red's best reply leaves of it.
    """
    if len(position.moves) != 1:
        return _two_stones()[shape(position)]
    first = _representatives()[shape(position)]
    return min(_replies(first).values(), key=_ease_for_blue)


def proved_result(position: Position) -> Result | None:
    """What the table proves of any position. It goes no further than Blue's winning third stone."""
    if len(position.moves) == 3:
        return Result.BLUE if shape(position) in _won_after_three_stones() else None
    return opening(position).result if len(position.moves) in (1, 2) else None


def winning_moves(position: Position) -> list[Cell]:
    """Those that the table proves for Blue's second turn. In any other position there are none."""
    cells = position.legal_moves() if len(position.moves) == 2 else []
    return [cell for cell in cells if proved_result(position.play(cell))]


def balanced_first_moves() -> list[Cell]:
    """Where to open if the other player may swap: the cells that leave the game most even."""
    leads = {cell: abs(_blue_chance(cell) - 0.5) for cell in CELLS}
    bar = min(leads.values()) + NEAR_ENOUGH
    return [cell for cell, lead in leads.items() if lead <= bar]


def should_swap(first: Cell) -> bool:
    """Whether it is better to take over this first move than to answer it."""
    return _blue_chance(first) > 0.5


def good_replies(first: Cell) -> list[Cell]:
    """Red's best answers to a first move, those nearly as good, and a second kind if it will do."""
    replies = _replies(first)
    best, second, *_ = sorted(set(replies.values()), key=_ease_for_blue)

    def is_good(reply: Opening) -> bool:
        if best.result is Result.RED:
            return reply.result is Result.RED
        if best.result is Result.BLUE:
            return reply.nodes >= min(second.nodes, TESTING_SHARE * best.nodes)
        if reply.result is Result.BLUE:
            return False
        margin = SECOND_BEST_MARGIN if reply == second else NEAR_ENOUGH
        return reply.blue_chance <= best.blue_chance + margin

    return [cell for cell, reply in replies.items() if is_good(reply)]


def read_table(path: Path = TABLE_FILE) -> dict[Position, Opening]:
    """A line has two moves, the winner or `estimate`, Blue's chance, nodes, and any third stone."""
    table = {}
    for line in path.read_text(encoding="ascii").splitlines():
        first, second, result, chance, nodes, *third = line.split()
        proved = None if result == "estimate" else Result(result)
        row = Opening(proved, float(chance), int(nodes), *map(Cell.named, third))
        table[Position.after([first, second])] = row
    return table


@cache
def _two_stones() -> dict[str, Opening]:
    return {shape(position): row for position, row in read_table().items()}


@cache
def _won_after_three_stones() -> set[str]:
    rows = read_table().items()
    return {shape(position.play(row.third_stone)) for position, row in rows if row.third_stone}


@cache
def _representatives() -> dict[str, Cell]:
    return {shape(Position.after([name])): Cell.named(name) for name in DISTINCT_FIRST_MOVES}


@cache
def _replies(first: Cell) -> dict[Cell, Opening]:
    position = Position().play(first)
    return {cell: opening(position.play(cell)) for cell in position.legal_moves()}


def _ease_for_blue(reply: Opening) -> tuple[float, int]:
    return reply.blue_chance, -reply.nodes


def _blue_chance(first: Cell) -> float:
    return opening(Position().play(first)).blue_chance
