"""Asking a worker to think when games announces the need."""

from typing import Any

from django.dispatch import receiver

from cpu.jobs import Job
from games import signals
from games.models import Game


@receiver(signals.cpu_turn_began)
def queue_move(game: Game, **kwargs: Any) -> None:
    Job.move(game).enqueue_on_commit()


@receiver(signals.hint_asked)
def queue_hint(game: Game, **kwargs: Any) -> None:
    Job.hint(game).enqueue_on_commit()
