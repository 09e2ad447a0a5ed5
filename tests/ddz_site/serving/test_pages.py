"""However a request ends, Django closes its connections, in the thread that used them."""

import asyncio
import threading
import time
from types import SimpleNamespace

import pytest
from django.db import connections
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from accounts import downloads
from ddz_site.serving.pages import Meter, Pages

stage = SimpleNamespace()


def use_a_connection():
    stage.connection = connections["default"]
    stage.connection.ensure_connection()


def slow(request):
    use_a_connection()
    stage.has_begun.set()
    assert stage.may_end.wait(30)
    return HttpResponse()


def download(request, fails):
    async def chunks():
        yield "a first row"
        if fails:
            raise OSError("half way")
        stage.has_begun.set()
        await asyncio.Event().wait()

    use_a_connection()
    return StreamingHttpResponse(chunks())


def work(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass
    return "a row"


def costly_download(request):
    work(0.05)
    return downloads.streamed(request, map(work, [0.02] * 2), "rows.txt", "text/plain")


urlpatterns = [
    path("costly/", costly_download),
    path("slow/", slow),
    path("endless/", download, {"fails": False}),
    path("failing/", download, {"fails": True}),
]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.fixture(autouse=True)
def fresh_stage():
    stage.has_begun, stage.may_end, stage.connection = threading.Event(), threading.Event(), None


def ask_for(page):
    """Returns the request's task, and the way to tell it that the browser has gone."""
    messages = asyncio.Queue()
    messages.put_nowait({"type": "http.request"})
    scope = {"type": "http", "method": "GET", "path": page, "headers": [(b"host", b"testserver")]}
    task = asyncio.create_task(Pages()(scope, messages.get, asyncio.Queue().put))
    return task, lambda: messages.put_nowait({"type": "http.disconnect"})


def test_a_cancelled_request_keeps_its_place_until_its_view_has_ended():
    async def run():
        request, disconnect = ask_for("/slow/")
        await asyncio.to_thread(stage.has_begun.wait, 30)
        for give_up in (disconnect, request.cancel, request.cancel):
            give_up()
            await asyncio.wait([request], timeout=0.02)
            assert not request.done()
        stage.may_end.set()
        await asyncio.wait([request])
        assert request.cancelled()

    asyncio.run(run())
    assert stage.connection.connection is None


def test_a_download_stops_when_its_browser_goes():
    async def run():
        request, disconnect = ask_for("/endless/")
        await asyncio.to_thread(stage.has_begun.wait, 30)
        disconnect()
        await request

    asyncio.run(run())
    assert stage.connection.connection is None


def test_a_download_that_fails_half_way_gives_its_connection_back():
    async def run():
        await ask_for("/failing/")[0]

    with pytest.raises(OSError, match="half way"):
        asyncio.run(run())
    assert stage.connection.connection is None


def test_a_view_and_each_part_of_its_download_are_metered_before_they_are_sent():
    meter, costs, messages = Meter(), [], asyncio.Queue()
    messages.put_nowait({"type": "http.request"})
    scope = {"type": "http", "method": "GET", "path": "/costly/", "meter": meter}

    async def send(message):
        costs.append(meter.take())

    asyncio.run(Pages()(scope | {"headers": [(b"host", b"testserver")]}, messages.get, send))
    assert all(cost >= least for cost, least in zip(costs, (0.05, 0.02, 0.02, 0), strict=True))
