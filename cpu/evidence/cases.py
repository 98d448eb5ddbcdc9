"""A player's compared games, as they are weighed for a flag and shown beside a report."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from django.db.models import Max, Q
from django.utils import timezone

from accounts.glicko import Rating
from accounts.models import Reason, Report, ReportQuerySet, User
from cpu.evidence import feeding, odds, timing
from cpu.evidence.timing import Difficulty, Thought
from cpu.findings import Goal, Problem
from games.models import Seat, SeatQuerySet
from games.models.choices import Unrated
from games.rules import Position, Side

REASONS = (Reason.ENGINE, Reason.LOSING)
LATEST_GAMES = 100
# Shorter than a closed flag is kept, or its games would come back when it goes.
WEIGHED_FOR = timedelta(days=180)


class Tally(NamedTuple):
    """Of the hard positions in so many games."""

    games: int
    problems: int
    found: int
    in_proof: int  # Of those that were found.
    predicted: float


class Pair(NamedTuple):
    """What a player has given one opponent."""

    winner: User
    losses: int
    gifts: int
    points: int


@dataclass
class ComparedGame:
    seat: Seat

    @cached_property
    def problems(self) -> list[Problem]:
        return self.seat.comparison.problems

    @property
    def performance(self) -> odds.Performance:
        usual = Rating()
        value, deviation = self.seat.rating_before, self.seat.deviation_before
        rating = Rating(value or usual.value, deviation or usual.deviation)
        return odds.Performance(rating, self.problems)

    @cached_property
    def position(self) -> Position:
        return Position.after(move.cell for move in self.seat.game.moves.all())

    @cached_property
    def difficulties(self) -> dict[int, Difficulty]:
        return timing.difficulties(self.position, Side(self.seat.side), self.problems)

    @cached_property
    def seconds(self) -> dict[int, float]:
        """For each move, by how many came before. Those of a slow game would say nothing."""
        moves = self.seat.game.moves.all() if self.seat.game.is_timed else []
        return {a.ply: (b.played_at - a.played_at).total_seconds() for a, b in pairwise(moves)}

    @property
    def thoughts(self) -> list[Thought]:
        return [Thought(level, self.seconds[ply]) for ply, level in self.difficulties.items()]

    @property
    def loss(self) -> feeding.Loss | None:
        winner = self.seat.opponent
        if self.seat.result != winner.side or not winner.user_id:
            return None
        return feeding.Loss(winner.user_id, winner.rating_change or 0, self.seat.comparison.is_gift)


@dataclass
class Case:
    games: list[ComparedGame]  # Oldest first. Voided ones are listed, and are not weighed.

    @staticmethod
    def for_next_flag(player_id: int, reason: str) -> "Case":
        """Without the games that had ended when the last flag was closed."""
        return _case(player_id, _last_closed(Report.objects.flags(player_id, reason)), None)

    @staticmethod
    def beside(report: Report) -> "Case":
        """It goes on growing until the report is closed."""
        if not report.player_id or report.reason not in REASONS:
            return Case([])
        flags = Report.objects.flags(report.player_id, report.reason)
        earlier = flags.filter(created_at__lt=report.created_at)
        since = _last_closed(earlier) if report.is_flag else None
        return _case(report.player_id, since, report.closed_at)

    @cached_property
    def counted(self) -> list[ComparedGame]:
        return [game for game in self.games if not game.seat.game.is_voided]

    def is_suspect(self, reason: str) -> bool:
        if reason == Reason.LOSING:
            return bool(self.pairs)
        constants = odds.shipped_constants()
        weights = odds.log_odds((game.performance for game in self.counted), constants)
        return bool(odds.flagged_after(weights, constants.threshold, self._is_flat))

    @cached_property
    def pairs(self) -> list[Pair]:
        players = {game.seat.opponent.user_id: game.seat.opponent.user for game in self.counted}
        pairs = []
        for winner_id, losses in feeding.fed(filter(None, (g.loss for g in self.counted))).items():
            points, winner = [loss.points for loss in losses if loss.is_gift], players[winner_id]
            assert winner
            pairs.append(Pair(winner, len(losses), len(points), sum(points)))
        return pairs

    def tally(self, latest: int) -> Tally:
        games = [*odds.without_repeats(game.performance for game in self.counted)][-latest:]
        constants = odds.shipped_constants()
        faced = [(problem, game.rating.value) for game in games for problem in game.problems]
        found = [problem.goal for problem, _rating in faced if problem.found]
        predicted = sum(constants.chance(*each) for each in faced)
        return Tally(len(games), len(faced), len(found), found.count(Goal.PROOF), predicted)

    @cached_property
    def thoughts(self) -> list[list[Thought]]:
        return _thoughts(self.counted)

    def usual_seconds(self, difficulty: Difficulty) -> float | None:
        times = [t.seconds for game in self.thoughts for t in game if t.difficulty is difficulty]
        return median(times) if times else None

    def _is_flat(self, games: int) -> bool:
        return timing.is_flat(_thoughts(self.counted[:games]))


def latest_seats(player_id: int, until: datetime) -> SeatQuerySet:
    """In rated games, with the voided ones, which may come to count again."""
    seats = Seat.objects.filter(user=player_id, ended_at__range=(until - WEIGHED_FOR, until))
    rated = seats.filter(Q(rating_after__isnull=False) | Q(game__unrated_because=Unrated.VOIDED))
    return Seat.objects.filter(
        pk__in=[*rated.history().values_list("pk", flat=True)[:LATEST_GAMES]]
    )


def _case(player_id: int, since: datetime | None, until: datetime | None) -> Case:
    seats = latest_seats(player_id, until or timezone.now()).filter(comparison__isnull=False)
    if since:
        seats = seats.filter(ended_at__gt=since)
    seats = seats.select_related("comparison").with_opponents().prefetch_related("game__moves")
    return Case([ComparedGame(seat) for seat in seats.order_by("ended_at", "pk")])


def _last_closed(flags: ReportQuerySet) -> datetime | None:
    last: datetime | None = flags.aggregate(last=Max("closed_at"))["last"]
    return last


def _thoughts(games: Sequence[ComparedGame]) -> list[list[Thought]]:
    timed = [game for game in games if game.seat.game.is_timed]
    return [game.thoughts for game in timed[-timing.TIMED_GAMES :]]
