"""A whole game in memory: its row, seats, position and hints, as of one moment."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games import clock
from games.choices import Mode
from games.models import Game, Hint, Seat
from games.players import Player
from games.rules import Position, Side


@dataclass
class Table:
    game: Game
    seats: dict[Side, Seat]
    position: Position
    hints: list[Hint]
    now: datetime

    @staticmethod
    def lock(game_id: str) -> "Table":
        """Read a game and keep everyone else from changing it until the transaction ends."""
        return Table._around(Game.objects.select_for_update(no_key=True).get(pk=game_id))

    @staticmethod
    def read(game_id: str) -> "Table":
        """Read a game without a lock. If it changes between the queries, read it again."""
        while True:
            table = Table._around(Game.objects.get(pk=game_id))
            if Game.objects.filter(pk=game_id, version=table.game.version).exists():
                return table

    @staticmethod
    def _around(game: Game) -> "Table":
        return Table(
            game=game,
            seats={Side(seat.side): seat for seat in game.seats.select_related("user")},
            position=Position.after(game.moves.values_list("cell", flat=True)),
            hints=list(game.hints.all()) if game.mode == Mode.CPU else [],
            now=timezone.now(),
        )

    @property
    def plies(self) -> int:
        return len(self.position.moves)

    @property
    def is_over(self) -> bool:
        return self.game.ended_at is not None

    @property
    def mover(self) -> Seat:
        return self.seats[self.position.turn]

    @property
    def user_ids(self) -> list[int]:
        return [seat.user_id for seat in self.seats.values() if seat.user_id]

    @property
    def swap_is_open(self) -> bool:
        game = self.game
        return game.swap_rule and not game.swapped and self.plies == 1 and not self.is_over

    @property
    def hint(self) -> Hint | None:
        """The hint for this position, given or awaited."""
        return next((hint for hint in self.hints if hint.board == self.position.stones), None)

    @property
    def hints_left(self) -> int:
        return Hint.PER_GAME - sum(1 for hint in self.hints if hint.cell)

    def sides_of(self, player: Player) -> list[Side]:
        return [side for side in Side if player and self.seats[side].player == player]

    def time_left(self, side: Side) -> timedelta | None:
        left: timedelta | None = self.seats[side].clock
        if left is None or self.is_over or side != self.position.turn:
            return left
        if clock.is_running(self.plies):
            left -= self.now - self.game.turn_began_at
        return max(clock.ZERO, left)
