"""How the handler sends files and streams, with a stand-in for the server and its reader."""

import asyncio
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import count

import pytest
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.urls import path

from honeycomb_site import urls
from honeycomb_site.middleware.overload import must_wait
from infra.realtime import load, priority, threads
from infra.realtime.pages import PageHandler
from tests.sockets import eventually

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]

urlpatterns = [path("", lambda request: request.scope["response"]), *urls.urlpatterns]


@pytest.fixture(autouse=True)
def _one_thread_and_endless_turns(monkeypatch):
    monkeypatch.setattr(threads, "_pages", ThreadPoolExecutor(1))
    monkeypatch.setattr(threads, "_page_door", asyncio.Lock())
    monkeypatch.setattr(priority, "PAGE_TURN_SECONDS", None)


def in_a_loop(test):
    return lambda: asyncio.run(test())


class Reader:
    def __init__(self, response, method="GET", headers=()):
        self.sent, self.has_room, self._coming = [], asyncio.Event(), asyncio.Queue()
        self.has_room.set()
        self._coming.put_nowait({"type": "http.request"})
        headers = [(b"host", b"testserver"), *headers]
        scope = {"type": "http", "method": method, "path": "/", "headers": headers}
        answer = PageHandler(must_wait)(
            scope | {"response": response}, self._coming.get, self._send
        )
        self.answered = asyncio.ensure_future(answer)

    async def _send(self, message):
        self.sent.append(message)
        if message.get("body"):
            await self.has_room.wait()

    def leave(self):
        self._coming.put_nowait({"type": "http.disconnect"})
        self.has_room.set()

    @property
    def body(self):
        return b"".join(message.get("body", b"") for message in self.sent)

    @property
    def is_whole(self):
        return not self.sent[-1].get("more_body")


def test_a_request_that_is_turned_away_waits_for_no_page(monkeypatch):
    answers = iter([True])  # The site is no longer busy by the time the middleware looks.
    monkeypatch.setattr(load, "is_busy", lambda: next(answers, False))

    async def scene():
        async with threads._page_door:
            await (reader := Reader(HttpResponse("page"))).answered
        return reader

    reader = asyncio.run(scene())
    assert (reader.sent[0]["status"], b"The site is busy" in reader.body) == (503, True)


@in_a_loop
async def test_a_file_is_sent_whole_and_then_closed():
    file = BytesIO(content := bytes(range(256)) * 100)
    reader = Reader(FileResponse(file))
    await reader.answered
    assert (reader.body, reader.is_whole, file.closed) == (content, True, True)


@in_a_loop
async def test_a_compressed_stream_is_one_gzip_member():
    response = StreamingHttpResponse(iter(["one ", "two ", "three"]))
    reader = Reader(response, headers=[(b"accept-encoding", b"gzip")])
    await reader.answered
    assert zlib.decompressobj(wbits=31).decompress(reader.body) == b"one two three"


@in_a_loop
async def test_a_stream_that_fails_is_not_ended_as_a_whole_one():
    reader = Reader(response := StreamingHttpResponse(str(1 // n) for n in [1, 0]))
    with pytest.raises(ZeroDivisionError):
        await reader.answered
    assert (reader.body, reader.is_whole, response.closed) == (b"1", False, True)


@in_a_loop
async def test_a_slow_reader_holds_up_no_page_and_one_who_leaves_ends_the_work():
    numbers = count()
    slow = Reader(response := StreamingHttpResponse(map(str, numbers)))
    slow.has_room.clear()
    await eventually(lambda: slow.body)
    await Reader(HttpResponse("page")).answered
    slow.leave()
    await asyncio.wait_for(slow.answered, 60)
    assert (next(numbers) <= 2, slow.is_whole, response.closed) == (True, False, True)


@in_a_loop
async def test_nothing_is_written_for_a_request_of_the_head():
    numbers = count()
    reader = Reader(StreamingHttpResponse(map(str, numbers)), "HEAD")
    await reader.answered
    assert (next(numbers), reader.is_whole) == (0, True)
