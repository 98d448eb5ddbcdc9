"""Comparing a player's rated games with the engine, and flagging them for the operator.

A flag is a report, and nothing follows from it unless the operator acts.
"""

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import Report, User
from accounts.moderation import reports
from cpu.evidence import cases, feeding, jobs
from cpu.evidence.problems import POSITION_NODES, problems_in
from cpu.models import Comparison
from cpu.study.judge import Judge
from cpu.verdicts import Verdict
from games.models import Seat
from games.rules import Ending, Position, Side


def examine(judge: Judge, user_id: int) -> None:
    """Each game is stored as it is done, so little is lost if the judge gives way."""
    if not (player := User.objects.ranked().filter(pk=user_id).first()):
        return
    seats = cases.latest_seats(user_id, timezone.now()).filter(comparison=None)
    for seat in seats.prefetch_related("game__moves"):
        _store(_compare(judge, player, seat))
    for reason in cases.REASONS:
        _weigh(user_id, reason)
    jobs.mark_weighed(player)


def _compare(judge: Judge, player: User, seat: Seat) -> Comparison:
    end, side = Position.after(move.cell for move in seat.game.moves.all()), Side(seat.side)
    problems = problems_in(judge, end, side)
    is_gift = False
    if seat.result == side.opponent:
        verdict = judge.position(end, POSITION_NODES).verdict
        was_lost = (verdict if end.turn is side else verdict.reversed) is Verdict.LOSS
        is_gift = feeding.is_gift(end, Ending(seat.game.ending), was_lost=was_lost)
    result = msgspec.to_builtins(problems)
    return Comparison(user=player, seat=seat, result=result, is_gift=is_gift)


@transaction.atomic
def _store(comparison: Comparison) -> None:
    if jobs.is_staying(comparison.user_id):
        Comparison.objects.bulk_create([comparison], ignore_conflicts=True)


def _weigh(user_id: int, reason: str) -> None:
    """Not while a flag is open, or one that was closed meanwhile would be raised again."""
    if Report.objects.flags(user_id, reason).open().exists():
        return
    if cases.Case.for_next_flag(user_id, reason).is_suspect(reason):
        reports.flag(user_id, reason)
