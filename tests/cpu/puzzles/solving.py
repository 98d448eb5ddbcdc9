"""Working at a puzzle, through its routes or past them."""

from functools import cache

from django.utils import timezone

from cpu import worker
from cpu.engine.player import Player
from cpu.models import Question
from cpu.puzzles import attempts
from cpu.puzzles.collection import daily
from cpu.study.judge import Judge
from games.rules import Position


@cache
def judge():
    return Judge(Player())


def todays():
    return daily(timezone.now().date())


def wrong_moves(puzzle):
    position = puzzle.position
    return sorted(set(position.legal_moves()) - {*puzzle.solutions, *position.lose_cells()})


def ask(client, puzzle, position, route="try"):
    """Ask, let a worker answer, and ask again. So every request is made twice."""
    path, fields = f"/puzzles/{puzzle.id}/{route}/", {"moves": position.notation}
    client.post(path, fields)
    for question in Question.objects.filter(result__isnull=True):
        worker.question(question.pk)
    return client.post(path, fields).json()


def steps(client, puzzle, first=None):
    """Play right moves to the end, giving each position that is tried with its answer."""
    position = puzzle.position.play(first or puzzle.solutions[0])
    while True:
        answer = ask(client, puzzle, position)
        assert answer["accepted"]
        yield position, answer
        if answer["finished"]:
            return
        position = Position.after(answer["line"][0]["moves"])
        position = position.play(judge().position(position, 800_000).move)


def solve(client, puzzle, first=None):
    *_, (_, answer) = steps(client, puzzle, first)
    return answer["standing"]


def note_solution(actor, puzzle):
    attempts.note_right_move(actor, puzzle, puzzle.position.play(puzzle.solutions[0]), None)


def note_slip(actor, puzzle):
    attempts.note_slip(actor, puzzle, puzzle.position.play(wrong_moves(puzzle)[0]))
