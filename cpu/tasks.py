"""Timed work for the CPU, for the scheduler in `honeycomb_site.beat`. It needs no engine."""

from datetime import timedelta

from cpu.evidence import jobs as evidence_jobs
from cpu.models import WorkRequest
from cpu.opponents import jobs as opponent_jobs
from cpu.reviews import backlog
from cpu.study import jobs as study_jobs
from cpu.study import scheduling, services
from infra import queues
from infra.scheduler import AGAIN


def requeue_lost_jobs() -> timedelta | None:
    scheduling.sweep()
    moves = opponent_jobs.awaited()
    queues.requeue_lost([*moves, *study_jobs.awaited()])
    return AGAIN if moves or WorkRequest.objects.exists() else None


def review_backlog() -> None:
    backlog.send_next(other_job=evidence_jobs.next_job)


def forget_old_answers() -> None:
    services.forget_old_answers()
