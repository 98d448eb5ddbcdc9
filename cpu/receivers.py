"""What the CPU does when games announces a turn, a hint or an undone ending."""

from typing import Any

from django.dispatch import receiver

from cpu.jobs import Job
from cpu.models import Review
from games import signals
from games.models import Game


@receiver(signals.cpu_turn_began)
def queue_move(game: Game, **kwargs: Any) -> None:
    Job.move(game).enqueue_on_commit()


@receiver(signals.hint_asked)
def queue_hint(game: Game, **kwargs: Any) -> None:
    Job.hint(game).enqueue_on_commit()


@receiver(signals.game_reopened)
def discard_review(game: Game, **kwargs: Any) -> None:
    Review.objects.filter(game=game).delete()
