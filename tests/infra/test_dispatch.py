import asyncio

import pytest
from channels.exceptions import StopConsumer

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
        await dispatch_in_turn([queue.get for queue in queues], dispatch)
    finally:
        assert asyncio.all_tasks() == {asyncio.current_task()}


def test_sources_take_turns_and_nothing_follows_the_last_message():
    asyncio.run(dispatch_all(log := [], "a b last", "x y z"))
    assert " ".join(log) == "a A x X b B y Y last"


def test_a_failure_is_raised_as_itself():
    with pytest.raises(KeyError):
        asyncio.run(dispatch_all(log := [], "last", "x", ending=KeyError))
    assert log == ["last"]
