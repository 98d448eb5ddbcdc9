"""What is stored of the engine's work, and of people's progress with it."""

from cpu.models.evidence import Comparison, Weighing
from cpu.models.mistakes import Mistake, SeatReview
from cpu.models.progress import Attempt, DailyResult, Difficulty, PuzzleRating, TutorialProgress
from cpu.models.study import Question, Review, WorkRequest, WorkRequestQuerySet

__all__ = [
    "Attempt",
    "Comparison",
    "DailyResult",
    "Difficulty",
    "Mistake",
    "PuzzleRating",
    "Question",
    "Review",
    "SeatReview",
    "TutorialProgress",
    "Weighing",
    "WorkRequest",
    "WorkRequestQuerySet",
]
