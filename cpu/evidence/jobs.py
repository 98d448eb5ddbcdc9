"""Finding the players whose games wait to be compared. A game that ends does nothing for this."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from cpu.models import Weighing
from infra.queues import Job, Queue

EVIDENCE_TASK = "cpu.evidence"
# Whoever has not played for longer is left until they do, so an old archive is not gone through.
ACTIVE_WITHIN = timedelta(days=30)


def next_job() -> Job | None:
    """For the person who has waited longest. Bots may use engines."""
    weighed = Weighing.objects.filter(
        user=OuterRef("pk"),
        last_rated_at=OuterRef("last_rated_at"),
        rated_games=OuterRef("rated_games"),
    )
    active = User.objects.ranked().filter(last_rated_at__gt=timezone.now() - ACTIVE_WITHIN)
    if player := active.filter(~Exists(weighed)).order_by("last_rated_at", "pk").first():
        return Job(EVIDENCE_TASK, Queue.IDLE, (player.pk,), give_up=partial(mark_weighed, player))
    return None


@transaction.atomic
def mark_weighed(player: User) -> None:
    """The player was read before their games, so one who has ended another since is due again."""
    if is_staying(player.pk):
        state = {"last_rated_at": player.last_rated_at, "rated_games": player.rated_games}
        Weighing.objects.update_or_create(user=player, defaults=state)


def is_staying(user_id: int) -> bool:
    """Until the transaction ends. An account is deactivated before it is deleted."""
    return bool(User.objects.locking([user_id]).filter(is_active=True))
