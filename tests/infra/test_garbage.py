import asyncio
from types import SimpleNamespace

import pytest

from infra.realtime import garbage


@pytest.mark.parametrize(
    ("sizes", "collections"),
    [
        ([1000, 1050, 1100, 1020, 1090], 0),
        ([1000, 1101, 1090, 1150], 1),  # The third is what the collection has left.
        ([1000, 500, 600, 500], 1),
    ],
)
def test_a_full_collection_waits_for_the_heap_to_grow_by_a_tenth(monkeypatch, sizes, collections):
    made = []
    monkeypatch.setattr(garbage, "CHECK_SECONDS", 0)
    monkeypatch.setattr(garbage, "gc", SimpleNamespace(collect=lambda: made.append(1)))
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=sizes[::-1].pop))
    with pytest.raises(IndexError):
        asyncio.run(garbage.keep_collecting())
    assert len(made) == collections
