"""Periodic work on games. The schedule is in `honeycomb_site.celery`."""

from celery import shared_task

from games import rankings
from games.services import absence, guests


@shared_task
def end_overdue_games() -> None:
    absence.end_overdue_games()


@shared_task
def take_attendance() -> None:
    absence.take_attendance()


@shared_task
def delete_unclaimed_games() -> None:
    guests.delete_unclaimed_games()


@shared_task(queue="review")  # It reads every ranked player, which is no quick work.
def set_milestones() -> None:
    rankings.by_rating().set_milestones()
    rankings.by_cpu_wins().set_milestones()
