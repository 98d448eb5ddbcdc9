"""What matchmaking does when friendships change, games start or end, or someone leaves."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import deactivated, relations_changed
from games.signals import match_ended, match_started
from matchmaking import notices
from matchmaking.services import queue, rooms


@receiver(match_started)
def leave_queue(user_ids: list[int], **kwargs: Any) -> None:
    queue.leave(*user_ids)


@receiver(match_ended)
def announce_end(user_ids: list[int], **kwargs: Any) -> None:
    notices.announce(*user_ids)


@receiver(relations_changed)
def tidy_rooms(user_ids: list[int], **kwargs: Any) -> None:
    rooms.part_strangers(*user_ids)
    notices.announce(*user_ids)


@receiver(user_logged_out)
def stop_searching(user: User | None, **kwargs: Any) -> None:
    if user:
        queue.leave(user.pk)


@receiver(deactivated)
def stop_waiting_and_hosting(user_id: int, **kwargs: Any) -> None:
    queue.leave(user_id)
    rooms.close_all(user_id)
