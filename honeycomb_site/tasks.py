"""Housekeeping, and the sign of life that each worker leaves for the health check."""

from typing import Any

from celery import current_app, shared_task, signals
from django.core.management import call_command

from honeycomb_site import health


@shared_task
def clear_sessions() -> None:
    call_command("clearsessions")


@signals.worker_ready.connect
@signals.heartbeat_sent.connect
def report_alive(**kwargs: Any) -> None:
    health.mark_served(current_app.amqp.queues.consume_from)
