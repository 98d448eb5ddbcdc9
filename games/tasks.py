"""Timed work on games, for the scheduler in `honeycomb_site.beat`."""

from datetime import timedelta

from games.archive import index
from games.services import absence, guests, timeouts
from games.standings import trends
from infra.scheduler import AGAIN

UNWOKEN = timedelta(seconds=30)  # Between the runs of a task that no change wakes.


def end_overdue_games() -> timedelta:
    timeouts.end_overdue_games()
    return timeouts.until_next_flag()


def mark_absent_players() -> timedelta | None:
    games = absence.games_to_check()
    absence.mark_absent_players(games)
    return AGAIN if games.exists() else None


def mark_all_absent_players() -> timedelta:
    """For those who left without a word, as when their web process was killed."""
    absence.mark_absent_players()
    return UNWOKEN


def delete_unclaimed_guests() -> None:
    guests.delete_unclaimed()


def index_games() -> timedelta:
    """Nothing wakes it, so that a game's last move does no more. A backlog gets half the time."""
    return UNWOKEN if index.catch_up(seconds=0.5) else AGAIN


def update_trends() -> timedelta | None:
    return AGAIN if trends.update() else None
