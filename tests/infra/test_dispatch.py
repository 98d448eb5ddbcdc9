import asyncio
import weakref
from functools import partial

import pytest
from channels.exceptions import StopConsumer

from infra.realtime import garbage
from infra.realtime.dispatch import dispatch_in_turn


async def dispatch_all(log, *sources, ending=StopConsumer):
    async def dispatch(message):
        log.append(message)
        await asyncio.sleep(0)
        if message == "last":
            raise ending
        log.append(message.upper())

    queues = [asyncio.Queue() for _ in sources]
    for queue, messages in zip(queues, sources, strict=True):
        for message in messages.split():
            queue.put_nowait(message)
    try:
        await dispatch_in_turn(*(queue.get for queue in queues), dispatch)
    finally:
        assert asyncio.all_tasks() == {asyncio.current_task()}


def test_sources_take_turns_and_nothing_follows_the_last_message():
    asyncio.run(dispatch_all(log := [], "a b last", "x y z"))
    assert " ".join(log) == "a A x X b B y Y last"


@pytest.mark.parametrize("sources", [("last", ""), ("", "last")])
def test_a_failure_on_either_side_ends_both(sources):
    with pytest.RaisesGroup(KeyError):
        asyncio.run(dispatch_all([], *sources, ending=KeyError))


def test_a_consumer_that_has_stopped_is_freed_without_a_collection():
    class Consumer:
        async def dispatch(self, message):
            raise StopConsumer

    async def serve():
        consumer = Consumer()
        await dispatch_in_turn(partial(asyncio.sleep, 0), asyncio.Queue().get, consumer.dispatch)
        return weakref.ref(consumer)

    with garbage.put_off():
        assert asyncio.run(serve())() is None
