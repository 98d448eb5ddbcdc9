"""A whole game in memory: its row, seats, position and hints, as of one moment."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any

from django.db import connection
from django.db.transaction import TransactionManagementError
from django.utils import timezone

from games import state
from games.models import site_clock, sql
from games.models.actors import Actor
from games.models.choices import Mode, Proposal, ProposalStatus
from games.models.game import Game, Hint
from games.models.seats import Seat
from games.rules import Cell, Position, Side, clock
from infra import log_context

# A rated game is drawn by agreement only once it has been played: a quick draw would move ratings.
RATED_DRAW_PLIES = 20


@dataclass
class LoadedGame:
    game: Game
    seats: dict[Side, Seat]
    position: Position
    hints: list[Hint]
    now: datetime
    stamped_at: datetime | None = None  # When the site was last known to be serving.
    saved: state.Game | None = None  # The snapshot that was pushed, once a change is stored.
    _stored: dict[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        self._stored = sql.values_of(self.game)

    @staticmethod
    def lock(game_id: str) -> "LoadedGame":
        """Read a game and keep everyone else from changing it until the transaction ends."""
        if not connection.in_atomic_block:
            raise TransactionManagementError("A game can be locked only in a transaction.")
        return LoadedGame._load(game_id, lock=True)

    @staticmethod
    def read(game_id: str) -> "LoadedGame":
        """Read a game without a lock. Hints take a second query, so a change may come between."""
        while True:
            loaded = LoadedGame._load(game_id, lock=False)
            game = loaded.game
            if game.mode != Mode.CPU or versions([game_id]).get(game_id) == game.version:
                return loaded

    @staticmethod
    def read_many(game_ids: Sequence[str]) -> list["LoadedGame"]:
        """Like `read`, in a few queries however many there are. They must be online games."""
        games = Game.objects.with_seats().in_bulk(game_ids)
        cells = Game.objects.filter(pk__in=game_ids).cells()
        now, latest = site_clock.now(), versions(game_ids)

        def loaded(game: Game) -> LoadedGame:
            if game.version != latest[game.pk]:
                return LoadedGame.read(game.pk)
            seats = {Side(seat.side): seat for seat in game.seats.all()}
            return LoadedGame(game, seats, Position.after(cells[game.pk]), hints=[], now=now)

        return [loaded(games[game_id]) for game_id in game_ids]

    @staticmethod
    def _load(game_id: str, *, lock: bool) -> "LoadedGame":
        log_context.current_game.set(game_id)
        game, seats, cells = sql.read_game(game_id, lock=lock)
        time = site_clock.read() if game.deadline else site_clock.SiteTime(timezone.now())
        return LoadedGame(
            game=game,
            seats={Side(seat.side): seat for seat in seats},
            position=_position_after("".join(cells)),
            hints=list(game.hints.all()) if game.mode == Mode.CPU else [],
            now=time.now,
            stamped_at=time.stamped_at,
        )

    def store_game(self) -> None:
        """Only the fields that have changed, so that the indexes on the others are left alone."""
        before, self._stored = self._stored, sql.values_of(self.game)
        sql.update(self.game, *(name for name in before if before[name] != self._stored[name]))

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
    def person(self) -> Actor:
        """In a CPU game, whoever plays against it."""
        return next(seat.actor for seat in self.seats.values() if not seat.is_cpu)

    @cached_property
    def paused(self) -> bool:
        """Whether this is a CPU game whose player is in a timed one, and so may have no help."""
        return self.game.mode == Mode.CPU and bool(Game.objects.timed_game_of(*self.user_ids))

    @property
    def user_ids(self) -> list[int]:
        return [seat.user_id for seat in self.seats.values() if seat.user_id]

    @property
    def swap_is_open(self) -> bool:
        game = self.game
        return game.swap_rule and not game.swapped and self.plies == 1 and not self.is_over

    @property
    def can_abort(self) -> bool:
        return self.game.is_online and not self.is_over and not clock.is_running(self.plies)

    @property
    def aborted_by(self) -> Side | None:
        return next((side for side, seat in self.seats.items() if seat.aborted), None)

    @property
    def hint(self) -> Hint | None:
        """The hint for this position, given or awaited."""
        return next((hint for hint in self.hints if hint.board == self.position.stones), None)

    @property
    def hints_left(self) -> int:
        return Hint.PER_GAME - sum(1 for hint in self.hints if hint.cell)

    def sides_of(self, actor: Actor) -> list[Side]:
        return [side for side in Side if actor and self.seats[side].actor == actor]

    def plies_after_takeback(self, side: Side) -> int:
        """The side's last stone goes, and any reply to it."""
        return self.plies - (2 if self.position.turn is side else 1)

    def proposals_open_to(self, side: Side) -> list[Proposal]:
        """An arena has none, since its points are won from everyone else in it too.

        Each side's first stone stands, so no takeback reaches a swap, stops the clocks, or lets a
        game be aborted again.
        """
        game = self.game
        if not game.is_online or game.mode == Mode.ARENA:
            return []
        if self.is_over or self.can_abort or game.proposal_status == ProposalStatus.OPEN:
            return []
        fits = {
            Proposal.TAKEBACK: not game.rated and clock.is_running(self.plies_after_takeback(side)),
            Proposal.DRAW: not game.rated or self.plies >= RATED_DRAW_PLIES,
        }
        due = self.seats[side].next_proposals
        return [
            proposal for proposal in fits if fits[proposal] and self.plies >= due.get(proposal, 0)
        ]

    def time_left(self, side: Side) -> timedelta | None:
        left: timedelta | None = self.seats[side].clock
        if left is None or self.is_over or side != self.position.turn:
            return left
        if clock.is_running(self.plies):
            left -= self.now - self.game.turn_began_at
        return max(clock.ZERO, left)


@lru_cache(4096)
def _position_after(notation: str) -> Position:
    """Remembered, so that a game that is read at each move replays only its last."""
    if not notation:
        return Position()
    return _position_after(notation[:-2]).play(Cell.named(notation[-2:]))


def versions(game_ids: Collection[str]) -> dict[str, int]:
    """Of those of the games that exist."""
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "version"))
