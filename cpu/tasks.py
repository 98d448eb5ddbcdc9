"""Periodic work for the CPU. It needs no engine, so beat may import it."""

from celery import shared_task

from cpu import jobs, services


@shared_task
def requeue_lost_jobs() -> None:
    jobs.requeue_lost()


@shared_task
def forget_old_answers() -> None:
    services.forget_old_answers()
