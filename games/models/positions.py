"""The index of positions. It is all derived from finished games, by `games.archive.index`."""

from collections import Counter

from django.db import models

from accounts.models import User
from games.models.game import Game

# How many games went on with each move, or with none, and had each result.
Counts = Counter[tuple[int | None, str]]


class IndexedGame(models.Model):
    """Its id is short, which keeps the occurrences small, and rises with the time of the end.

    So the games that ended before the first one to be indexed count down, below zero.
    """

    id = models.AutoField(primary_key=True)
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    # The seats' and the game's, so that a player's games are counted with no lookup in those.
    blue = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    red = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    result = models.CharField(max_length=4)

    def __str__(self) -> str:
        return self.game_id


class Occurrence(models.Model):
    """A position in a game. `games.archive.keys` numbers the positions and the moves."""

    pk = models.CompositePrimaryKey("position", "indexed_game")
    position = models.BigIntegerField()
    # An online game is never deleted. A constraint would need a third index of the largest table.
    indexed_game = models.ForeignKey(
        IndexedGame, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    move = models.SmallIntegerField(null=True, help_text="Null if the game ended here.")
    rating = models.SmallIntegerField(help_text="The mean of the two players', before the game.")

    class Meta:
        indexes = [
            models.Index(fields=["position", "rating", "indexed_game"], name="occurrence_best")
        ]

    def __str__(self) -> str:
        return f"{self.position} in {self.indexed_game_id}"


class PositionTally(models.Model):
    """The sum of a position's occurrences, kept once they are too many to add up each time."""

    position = models.BigIntegerField(primary_key=True)
    rows = models.JSONField(help_text="Each is a move, a result and a number of games.")

    def __str__(self) -> str:
        return str(self.position)

    @property
    def counts(self) -> Counts:
        return Counter({(move, result): games for move, result, games in self.rows})

    @staticmethod
    def of(position: int, counts: Counts) -> "PositionTally":
        return PositionTally(position, [[*what, games] for what, games in counts.items() if games])
