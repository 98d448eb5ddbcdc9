import asyncio
from threading import Event

import pytest

from infra.realtime import batches
from infra.realtime.batches import Batch

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.any_database]


def test_those_who_ask_together_share_reads_of_a_limited_size(monkeypatch):
    monkeypatch.setattr(batches, "MOST_KEYS", 3)
    reads = []

    def read(keys):
        reads.append(sorted(keys))
        return {key: -key for key in keys}

    async def ask():
        return await asyncio.gather(*map(Batch(read, 0).get, range(5)))

    assert asyncio.run(ask()) == [0, -1, -2, -3, -4]
    assert sorted(reads) == [[0, 1, 2], [3, 4]]


def test_no_one_is_given_a_read_that_began_before_they_asked():
    stored, begun, may_end = ["old"], Event(), Event()

    def read(keys):
        found = dict.fromkeys(keys, stored[0])
        begun.set()
        may_end.wait(30)
        return found

    async def ask():
        batch = Batch(read, 0)
        first = asyncio.create_task(batch.get("key"))
        await asyncio.to_thread(begun.wait, 30)
        stored[0] = "new"
        second = asyncio.create_task(batch.get("key"))
        await asyncio.sleep(0)
        may_end.set()
        return await first, await second

    assert asyncio.run(ask()) == ("old", "new")


def test_one_who_leaves_takes_no_answer_from_the_others():
    async def ask():
        batch = Batch(lambda keys: dict.fromkeys(keys, "answer"), 0)
        leaver, stayer = (asyncio.create_task(batch.get(key)) for key in "ab")
        await asyncio.sleep(0)
        leaver.cancel()
        return await stayer

    assert asyncio.run(ask()) == "answer"
