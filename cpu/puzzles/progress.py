"""What a player has solved, and which puzzle suits them next."""

import secrets
from collections.abc import Iterable

from accounts.models import User
from cpu.models import Attempt
from cpu.puzzles.collection import GRADES, Puzzle, puzzles

STEPS_A_GRADE = 2


def note_slip(user: User, puzzle: Puzzle) -> None:
    """Trying other moves after solving a puzzle costs nothing."""
    Attempt.objects.get_or_create(user=user, puzzle=puzzle.id, defaults={"slipped": True})


def note_solution(user: User, puzzle: Puzzle) -> None:
    Attempt.objects.update_or_create(user=user, puzzle=puzzle.id, defaults={"solved": True})


def grade_for(user: User) -> int:
    """Solving an easier puzzle, or slipping in a harder one, says nothing new."""
    step, top = 0, len(GRADES) * STEPS_A_GRADE - 1
    for puzzle_id, slipped in user.puzzle_attempts.order_by("pk").values_list("puzzle", "slipped"):
        grade, puzzle = GRADES[step // STEPS_A_GRADE], puzzles().get(puzzle_id)
        if puzzle and (puzzle.grade <= grade if slipped else puzzle.grade >= grade):
            step = max(0, min(top, step + (-1 if slipped else 1)))
    return GRADES[step // STEPS_A_GRADE]


def pick(grade: int, seen: Iterable[str]) -> Puzzle:
    """A new puzzle of the grade or, when there is none left, any of it."""
    graded = {puzzle.id for puzzle in puzzles().values() if puzzle.grade == grade}
    return puzzles()[secrets.choice(sorted(graded.difference(seen) or graded))]
