"""The whole site's figures, in Prometheus's terms. docs/deploying.md lists them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from django.db import Error
from django.db.models import Count
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from redis import RedisError

from cpu.jobs import queue_length
from cpu.queues import Queue
from games.choices import ONLINE_MODES
from games.live import leases
from games.live.consumers import GameConsumer
from games.models import Game
from games.timings import Timing
from honeycomb_site import health
from matchmaking.consumers import SiteConsumer
from matchmaking.models import Seek


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        parts = health.check()
        yield _gauge("up", "Whether a part of the site answers.", "part", parts)
        if parts["database"]:
            with suppress(Error):
                yield from _from_database()
        if parts["redis"]:
            with suppress(RedisError):
                yield from _from_redis()


def _from_database() -> Iterator[Metric]:
    live = dict.fromkeys(map(str, ONLINE_MODES), 0)
    live.update(Game.objects.live().values_list("mode").annotate(Count("pk")))
    yield _gauge("games", "Unfinished online games.", "mode", live)
    seekers = Seek.objects.count()
    yield GaugeMetricFamily("honeycomb_seekers", "Players waiting for a random match.", seekers)


def _from_redis() -> Iterator[Metric]:
    sockets = {each.kind: leases.count(each.kind) for each in (GameConsumer, SiteConsumer)}
    yield _gauge("sockets", "Open sockets.", "kind", sockets)
    waiting = {queue.value: queue_length(queue) for queue in Queue}
    yield _gauge("tasks", "Tasks that wait for a worker.", "queue", waiting)
    yield _histogram(Timing.MOVE, "From receiving a move to having stored and pushed it.")
    yield _histogram(Timing.PAIRING_WAIT, "From joining the queue to the random match.")
    yield _histogram(Timing.TASK_WAIT, "From sending a task to its start.", *Queue)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, int]) -> Metric:
    family = GaugeMetricFamily(f"honeycomb_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def _histogram(timing: Timing, meaning: str, *queues: Queue) -> Metric:
    name = f"honeycomb_{timing}_seconds"
    family = HistogramMetricFamily(name, meaning, labels=["queue"] if queues else [])
    for labels in [[queue.value] for queue in queues] or [[]]:
        counts, seconds = timing.read(*labels)
        buckets = [(floatToGoString(le), n) for le, n in counts.items()]  # type: ignore[no-untyped-call]
        family.add_metric(labels, buckets, seconds)
    return family
