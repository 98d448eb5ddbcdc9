"""Telling the operator of a player or an arena, and what becomes of it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Reason, Report, ReportQuerySet, User
from accounts.signals import reports_acted_on
from infra.database import delete_in_batches

KEPT_FOR = timedelta(days=365)  # Once closed. The privacy page promises it.


def report(
    reporter: User, subject: Any, reason: str = Reason.NAME, game_id: str | None = None
) -> None:
    """The subject is a player or an arena. A repeat adds nothing while the first is open."""
    about = {"player" if isinstance(subject, User) else "arena": subject}
    Report.objects.open().get_or_create(
        reporter=reporter, name=subject.name, reason=reason, game_id=game_id, **about
    )


@transaction.atomic
def flag(player_id: int, reason: str) -> None:
    """The site's own report of a player who is still here. One is open at a time for a reason."""
    if player := User.objects.locking([player_id]).filter(is_active=True).first():
        Report.objects.open().get_or_create(
            is_flag=True, player=player, reason=reason, defaults={"name": player.name}
        )


@transaction.atomic
def close(reports: ReportQuerySet, *, acted_on: bool) -> None:
    """Those of them that are open. Their reporters are told only if something was done."""
    closing = reports.open().select_for_update(no_key=True, of=["self"]).order_by("pk")
    reporters = dict(closing.values_list("pk", "reporter"))
    Report.objects.filter(pk__in=reporters).update(closed_at=timezone.now(), acted_on=acted_on)
    if acted_on and (user_ids := set(filter(None, reporters.values()))):
        reports_acted_on.send(Report, user_ids=user_ids)


def forget_old() -> None:
    delete_in_batches(Report.objects.filter(closed_at__lt=timezone.now() - KEPT_FOR))
