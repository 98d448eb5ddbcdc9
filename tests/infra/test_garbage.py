import asyncio
import gc

import pytest

from infra.realtime import garbage


def test_a_full_collection_comes_only_once_memory_has_grown_by_a_third(monkeypatch):
    blocks, collected_at, usual = [300, 390, 410, 330, 430, 240, 330, 250], [], gc.get_threshold()
    monkeypatch.setattr(garbage, "LOOK_SECONDS", 0)
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: blocks.pop(0))
    monkeypatch.setattr(garbage.gc, "collect", lambda: collected_at.append(blocks[0]))
    with pytest.raises(IndexError):
        asyncio.run(garbage.keep_collecting())
    assert (collected_at, gc.get_threshold()) == ([330, 250], usual)
