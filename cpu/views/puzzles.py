"""Puzzles and the tutorial."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.refusals import RefusalError
from cpu.lines import frames
from cpu.puzzles import collection, progress
from cpu.puzzles.collection import Puzzle
from cpu.puzzles.tutorial import LESSONS
from cpu.verdicts import Verdict
from cpu.views.answers import about_a_position, ask_engine
from games.refusals import Reason
from games.rules import Position, Result
from games.snapshots import board_state

GRADE_NAMES = {
    1: _("One threat"),
    2: _("Two threats"),
    3: _("A short chain"),
    4: _("A long chain"),
    5: _("A quiet move first"),
}


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    solved: set[str] = set()
    if request.user.is_authenticated:
        solved.update(
            request.user.puzzle_attempts.filter(solved=True).values_list("puzzle", flat=True)
        )
    grades = []
    for grade, name in GRADE_NAMES.items():
        ids = {puzzle.id for puzzle in collection.puzzles().values() if puzzle.grade == grade}
        grades.append({"grade": grade, "name": name, "all": len(ids), "solved": len(ids & solved)})
    daily = collection.daily(timezone.localdate())
    context = {"daily": daily, "daily_solved": daily.id in solved, "grades": grades}
    return render(request, "cpu/puzzles.html", context)


@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """Of the grade asked for; otherwise of the one that suits the player's results."""
    grade, seen = collection.GRADES[0], [request.GET.get("after", "")]
    if request.user.is_authenticated:
        grade = progress.grade_for(request.user)
        seen += request.user.puzzle_attempts.values_list("puzzle", flat=True)
    asked = {str(n): n for n in collection.GRADES}.get(request.GET.get("grade", ""))
    address = reverse("puzzle", args=[progress.pick(asked or grade, seen).id])
    return redirect(f"{address}?grade={asked}" if asked else address)


def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    found = _find(puzzle_id)
    # A guest has no results to choose by, and so stays at this grade.
    stay = "grade" in request.GET or not request.user.is_authenticated
    context = {
        "puzzle": found,
        "grade_name": GRADE_NAMES[found.grade],
        "next": reverse(
            "next_puzzle", query={"after": found.id} | ({"grade": found.grade} if stay else {})
        ),
        "data": {"board": board_state(found.position)},
    }
    return render(request, "cpu/puzzle.html", context)


@require_POST
@about_a_position
def try_move(request: HttpRequest, position: Position, puzzle_id: str) -> dict[str, Any] | None:
    """Judge the solver's latest move, and give the toughest defence or the refutation."""
    found = _find(puzzle_id)
    solver = found.position.turn
    if not found.leads_to(position) or position.turn is solver:
        raise RefusalError(Reason.NOT_AVAILABLE)
    if not (answer := ask_engine(request, position, every_cell=False)):
        return None
    verdict = answer.verdict.reversed
    line = frames(position, answer.line[:1] if verdict is Verdict.WIN else answer.line)
    board = board_state(position)
    if request.user.is_authenticated:
        if verdict in (Verdict.LOSS, Verdict.DRAW):
            progress.note_slip(request.user, found)
        elif [board, *line][-1]["result"] == Result.win_for(solver):
            progress.note_solution(request.user, found)
    return {"verdict": verdict, "board": board, "line": line}


@require_POST
@about_a_position
def reveal(request: HttpRequest, position: Position, puzzle_id: str) -> dict[str, Any] | None:
    """Show a winning move. It counts as a slip."""
    found = _find(puzzle_id)
    if not found.leads_to(position) or position.outcome:
        raise RefusalError(Reason.NOT_AVAILABLE)
    if not (answer := ask_engine(request, position, every_cell=False)):
        return None
    if request.user.is_authenticated:
        progress.note_slip(request.user, found)
    return {"cell": answer.line[0]}


def tutorial(request: HttpRequest) -> HttpResponse:
    lessons = []
    for lesson in LESSONS:
        position = Position.after(lesson.moves.split())
        words = {"title": lesson.title, "task": lesson.task, "praise": lesson.praise}
        line = frames(position, [lesson.answer, *lesson.sequel.split()])
        lessons.append(
            words | {"board": board_state(position), "answer": lesson.answer, "line": line}
        )
    context = {"position": Position.after(LESSONS[0].moves.split()), "data": {"lessons": lessons}}
    return render(request, "cpu/tutorial.html", context)


def _find(puzzle_id: str) -> Puzzle:
    try:
        return collection.puzzles()[puzzle_id]
    except KeyError:
        raise Http404 from None
