"""What the puzzles' pages state as proved, for a sample of each kind."""

from random import Random

from bench.claims.solver import Solver
from bench.claims.tally import Tally
from cpu.puzzles.collection import Kind, Puzzle, puzzles
from games.rules import Cell
from games.rules.lines import FOURS, THREES, completions

SAMPLE = 100  # Of each kind.


def check(solver: Solver, tally: Tally, random: Random, sample: int) -> None:
    kinds: dict[str, list[Puzzle]] = {}
    for puzzle in puzzles().values():
        name = puzzle.kind.capitalize() if puzzle.is_exhaustive else "Quiet win"
        kinds.setdefault(name, []).append(puzzle)
    for name, found in sorted(kinds.items()):
        for puzzle in random.sample(found, min(sample, len(found))):
            _check_moves(solver, tally, name, puzzle)
            _check_threats(tally, name, puzzle)


def _check_moves(solver: Solver, tally: Tally, name: str, puzzle: Puzzle) -> None:
    for cell in puzzle.position.legal_moves():
        after, is_solution = puzzle.position.play(cell), cell in puzzle.solutions
        if puzzle.kind is Kind.DEFENCE:
            claim = "a solution does not lose" if is_solution else "another move loses"
            tally.add(f"{name}: {claim}", after, solver.wins(after), not is_solution)
        elif is_solution or puzzle.is_exhaustive:
            claim = "a solution wins" if is_solution else "another move does not win"
            tally.add(f"{name}: {claim}", after, solver.loses(after), is_solution)


def _check_threats(tally: Tally, name: str, puzzle: Puzzle) -> None:
    position = puzzle.position
    mover, other = _stones(position.moves[-2::-2]), _stones(position.moves[::-2])
    if puzzle.kind is Kind.DEFENCE:
        claim, holds = "the opponent threatens a chain", _has_chain(other, mover)
    elif puzzle.kind is Kind.ENDGAME:
        claim = "neither side has a threat"
        holds = not _threats(mover, other) and not _threats(other, mover)
    elif puzzle.is_exhaustive:
        claim, holds = "threats alone win", _has_chain(mover, other)
    else:
        claim = "a solution threatens nothing"
        holds = any(not position.play(cell).threat_cells() for cell in puzzle.solutions)
    tally.add(f"{name}: {claim}", position, holds)


def _has_chain(mine: int, theirs: int) -> bool:
    """Whether threats alone win. The shortest are tried first, as the long ones are many."""
    lines = {(mine, theirs)}
    while lines:
        longer = set()
        for attacker, defender in lines:
            for stone, gaps in _threats(attacker, defender):
                if gaps.bit_count() > 1 or gaps & completions(defender, THREES):
                    return True
                longer.add((attacker | stone, defender | gaps))
        lines = longer
    return False


def _threats(mine: int, theirs: int) -> list[tuple[int, int]]:
    """Each stone that threatens four, with its gaps. None makes three, or leaves a four open."""
    empty = ~(mine | theirs)
    allowed, blocks = empty & ~completions(mine, THREES), completions(theirs, FOURS) & empty
    gaps: dict[int, int] = {}
    for line in FOURS:
        if not line & theirs and (lacking := line & empty).bit_count() == 2:
            for stone in (lacking & -lacking, lacking & lacking - 1):
                if stone & allowed and blocks in (0, stone):
                    gaps[stone] = gaps.get(stone, 0) | lacking ^ stone
    return list(gaps.items())


def _stones(cells: tuple[Cell, ...]) -> int:
    return sum(1 << cell.index for cell in cells)
