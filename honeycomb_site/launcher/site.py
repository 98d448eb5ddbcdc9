"""Starting the whole site on one machine, and keeping it running."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from django.conf import settings

from cpu.jobs import Queue
from honeycomb_site import environment
from honeycomb_site.launcher import preparation, redis_server
from honeycomb_site.launcher.processes import Supervisor

MAX_FRAME_BYTES = 4096
MOST_DEEP_WORKERS = 4
POLL_SECONDS = 0.2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run(host: str, port: int, say: Callable[[str], None]) -> None:
    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, _interrupt)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        preparation.require_free_port(host, port)
        stack.enter_context(preparation.claim_data_dir())
        preparation.ensure_secret()
        preparation.migrate(say)
        supervisor = stack.enter_context(Supervisor(say))
        redis_url = redis_server.provide(supervisor, say)
        env = {
            "REDIS_URL": redis_url,
            "CELERY_SKIP_CHECKS": "1",  # Django's checks would load every view into each worker.
            "HONEYCOMB_BOUND_TO": host,
            "HONEYCOMB_DATA_DIR": str(environment.DATA_DIR),
        }
        for name, command in _celery_commands().items():
            supervisor.start(name, command, env)
        preparation.collect_static_files()
        supervisor.start("web", _web_command(host, port), env)

        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        while not _is_healthy(reachable, port):
            supervisor.require_running()
            time.sleep(POLL_SECONDS)
        address = f"http://{f'[{reachable}]' if ':' in reachable else reachable}:{port}"
        say(f"Honeycomb is ready at {settings.PUBLIC_ORIGIN or address}/  (Ctrl-C stops it)")
        while True:
            time.sleep(1)
            supervisor.restart_stopped()


def _interrupt(number: int, frame: object) -> None:
    for other in STOP_SIGNALS:  # A second signal must not cut the stopping short.
        signal.signal(other, signal.SIG_IGN)
    raise KeyboardInterrupt


def _module(name: str) -> list[str]:
    # -P: a folder called "games" or "cpu" in the current directory must not shadow ours.
    return [sys.executable, "-P", "-m", name]


def _celery_commands() -> dict[str, list[str]]:
    celery = [*_module("celery"), "--quiet", "--app=honeycomb_site.celery"]
    spare_cores = max(1, (os.cpu_count() or 1) - 1)
    sizes = {Queue.QUICK: 2, Queue.DEEP: min(spare_cores, MOST_DEEP_WORKERS), Queue.REVIEW: 1}
    workers = {
        f"{queue} worker": [
            *celery,
            "worker",
            "--include=cpu.worker",
            f"--queues={queue}",
            f"--concurrency={size}",
            f"--hostname={queue}@%h",
            "--without-gossip",
            "--without-mingle",
        ]
        for queue, size in sizes.items()
    }
    return workers | {"beat": [*celery, "beat"]}


def _web_command(host: str, port: int) -> list[str]:
    return [
        *_module("uvicorn"),
        "honeycomb_site.asgi:application",
        f"--host={host}",
        f"--port={port}",
        "--lifespan=on",
        f"--forwarded-allow-ips={os.environ.get('HONEYCOMB_TRUSTED_PROXY', '')}",
        "--log-level=warning",
        f"--ws-max-size={MAX_FRAME_BYTES}",
        # A phone that has lost its network says no goodbye; these find it out.
        "--ws-ping-interval=5",
        "--ws-ping-timeout=10",
        "--timeout-graceful-shutdown=3",
    ]


def _is_healthy(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=5)
    name = urlsplit(settings.PUBLIC_ORIGIN).netloc or "localhost"
    try:
        connection.request("GET", "/healthz", headers={"Host": name})
        return connection.getresponse().status == HTTPStatus.OK
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
