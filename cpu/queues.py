"""The queues of tasks."""

from enum import StrEnum


class Queue(StrEnum):
    """Each has its own workers, so that slow work never holds up quicker work."""

    QUICK = "quick"  # The lower levels, and the sweeps.
    DEEP = "deep"  # Advanced's moves, hints, and replies in puzzles.
    REVIEW = "review"  # Reviews, the analysis board, and slow housekeeping.
