"""The strengths at which the CPU plays."""

from enum import StrEnum


class Level(StrEnum):
    """From weakest to strongest."""

    NOVICE = "novice"
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"
