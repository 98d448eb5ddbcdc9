import asyncio
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import pytest

from infra.realtime import load, threads


@pytest.fixture(autouse=True)
def time(monkeypatch):
    time = SimpleNamespace(now=100.0)
    monkeypatch.setattr(load, "monotonic", lambda: time.now)
    monkeypatch.setattr(threads, "monotonic", lambda: time.now)
    for name in ["of_reads", "of_writes"]:
        monkeypatch.setattr(load, name, replace(getattr(load, name), busy_until=0, _late={}))
    monkeypatch.setattr(threads, "_page_door", asyncio.Lock())
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    monkeypatch.setattr(threads, "close_old_connections", lambda: None)
    return time


def test_a_line_that_moves_a_few_eager_visitors_and_rare_delays_are_no_overload(time):
    for _ in range(100):
        time.now += 0.1
        load.of_reads.note_begun(time.now - 0.9)
        assert not load.is_busy()
    for asker in ["192.0.2.1", "192.0.2.2"] * 100:
        load.of_reads.note_begun(time.now - 60, asker)
    for _ in range(10):
        assert not load.is_busy()
        time.now += 3
        load.of_reads.note_begun(time.now - 2)


@pytest.mark.parametrize(
    ("jobs", "crowd", "waited", "lasts"), [("of_reads", 4, 1.1, 0.25), ("of_writes", 16, 0.11, 3)]
)
def test_a_crowd_that_is_kept_waiting_is_an_overload_which_ends_by_itself(
    time, jobs, crowd, waited, lasts
):
    for _ in range(crowd):
        assert not load.is_busy()
        getattr(load, jobs).note_begun(time.now - waited)
    time.now += lasts - 0.1
    assert load.is_busy()
    time.now += 0.2
    assert not load.is_busy()


@pytest.mark.parametrize(
    "run", [threads.in_thread, threads.in_writing_thread, threads.in_page_thread]
)
def test_the_waits_of_reads_writes_and_pages_all_count(time, run):
    may_end = Event()

    async def scene():
        jobs = [asyncio.create_task(run(may_end.wait)) for _ in range(40)]
        await asyncio.sleep(0)
        time.now += 2
        may_end.set()
        await asyncio.gather(*jobs)

    asyncio.run(scene())
    assert load.is_busy()
