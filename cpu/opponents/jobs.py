"""The CPU's moves and hints as work for a queue."""

from datetime import datetime

from games.levels import Level
from games.models import Game, Hint
from infra.metrics import Histogram
from infra.queues import Job, Queue

MOVE_TASK = "cpu.move"
HINT_TASK = "cpu.hint"
THINKING_TIME = Histogram("thinking", "What Advanced takes to choose a move or a hint.")


def move_job(game: Game) -> Job:
    """Every rung below Advanced takes only milliseconds. Advanced lets hints go first."""
    arguments = game.id, game.play_version
    if game.level == Level.ADVANCED:
        return Job(MOVE_TASK, Queue.DEEP, arguments, gives_way=True)
    return Job(MOVE_TASK, Queue.QUICK, arguments)


def hint_job(game: Game) -> Job:
    return Job(HINT_TASK, Queue.DEEP, (game.id, game.play_version))


def awaited() -> list[tuple[datetime, Job]]:
    """Each with the time since when."""
    turns = Game.objects.filter(awaits_cpu=True)
    hints = Hint.objects.filter(cell="").select_related("game")
    return [
        *((game.turn_began_at, move_job(game)) for game in turns),
        *((hint.asked_at, hint_job(hint.game)) for hint in hints),
    ]
