"""The command line of each of the site's processes."""

import os

from honeycomb_site import environment
from honeycomb_site.launcher.processes import python_module
from infra.queues import Queue

MAX_FRAME_BYTES = 4096
MOST_DEEP_THREADS = 4
WEB_PUSH_THREADS = 8


def web(host: str, port: int, application: str = "honeycomb_site.asgi:application") -> list[str]:
    return [
        *python_module("uvicorn"),
        application,
        f"--host={host}",
        f"--port={port}",
        "--lifespan=on",
        f"--forwarded-allow-ips={','.join(environment.trusted_proxies())}",
        "--log-level=warning",
        "--no-server-header",
        # Longer than a proxy keeps an idle connection, or it would send a request as this closes.
        "--timeout-keep-alive=130",
        f"--ws-max-size={MAX_FRAME_BYTES}",
        "--ws-per-message-deflate=false",  # A state fits one packet, and zlib costs memory.
        # A phone that has lost its network says no goodbye; these find it out.
        "--ws-ping-interval=10",
        "--ws-ping-timeout=10",
        "--timeout-graceful-shutdown=3",
    ]


def worker(queues: list[Queue], concurrency: int | None = None, *, beat: bool = False) -> list[str]:
    lanes = [f"--{queue}={_threads(queue, concurrency)}" for queue in queues]
    return [*python_module("honeycomb_site.worker"), *lanes, *["--beat"] * beat]


def beat() -> list[str]:
    return python_module("honeycomb_site.beat")


def _threads(queue: Queue, concurrency: int | None) -> int:
    if queue is Queue.WEB_PUSH:  # They mostly wait, and so take no core.
        return WEB_PUSH_THREADS
    if queue is Queue.IDLE:  # It is sent one job at a time.
        return 1
    spare_cores = max(1, (os.cpu_count() or 1) - 1)
    usual = {Queue.QUICK: 2, Queue.DEEP: min(spare_cores, MOST_DEEP_THREADS), Queue.REVIEW: 1}
    return concurrency or usual[queue]
