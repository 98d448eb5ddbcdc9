"""The Celery app."""

import os
import time
import warnings
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections

from infra.broker import broker_settings
from infra.redis import TIMEOUT_SECONDS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "honeycomb_site.settings")
# Given at every lost connection, though followed below.
warnings.filterwarnings("ignore", r"\s*In Celery 5.1 we introduced an optional breaking change")

app = Celery("honeycomb", include=["honeycomb_site.tasks"])
app.conf.update(
    broker_transport_options={
        "global_keyprefix": settings.REDIS_PREFIX,
        # An acknowledgement that Redis is not there to take would hold its prefetch slot for good,
        # and the worker would stop. Without them nothing is lost: the scheduler resends tasks.
        "ack_emulation": False,
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "polling_interval": 60,  # The seconds for which an idle worker waits in Redis at a time.
        "max_retries": 0,  # For sending. A worker keeps connecting, by the next setting.
    },
    broker_connection_max_retries=None,
    task_default_queue="quick",
    task_ignore_result=True,
    # A worker holds only the tasks that it is running, so a queue's length is all that waits.
    task_acks_late=True,
    # A request must not wait for a broker that is down. The scheduler sends it again.
    task_publish_retry=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    # Celery would tear down the database connection, and its whole pool, around every task.
    CELERY_DB_REUSE_MAX=10_000,
)
# Read at first use, so that the launcher is the one to report an address that is wrong.
app.add_defaults(lambda: broker_settings(settings.REDIS_URL))
app.set_default()


@signals.task_postrun.connect
def release_database(**kwargs: Any) -> None:
    """As Django does after a request: hand back a pooled connection, and drop a broken one."""
    close_old_connections()


@signals.before_task_publish.connect
def note_sending(headers: dict[str, Any], **kwargs: Any) -> None:
    headers["sent_at"] = time.time()
