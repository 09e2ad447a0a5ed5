import asyncio
from unittest.mock import Mock

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionLost
from twisted.internet.testing import StringTransport

from ddz_site.serving import server
from ddz_site.serving.server import BoundedRequest, BoundedSocket, PageFactory


class Transport:
    """Takes so many bytes at each direct write; the rest must go through its queue."""

    connected = True

    def __init__(self, *room):
        self.room, self.written, self.queued = list(room), b"", b""

    def writeSomeData(self, data):  # noqa: N802
        if isinstance(room := self.room.pop(0), Exception):
            return room
        self.written += data[:room]
        return len(data[:room])

    def write(self, data):
        self.queued += data


@pytest.mark.parametrize(
    ("room", "written"),
    [
        ((9, 9, 9), b"onetwothree"),
        ((9, 1, 9), b"onet"),
        ((0, 9, 9), b""),
        ((ConnectionLost(),), b""),
    ],
)
def test_nothing_overtakes_what_a_full_socket_has_left_queued(room, written):
    socket = BoundedSocket()
    socket.transport, socket.send_queue, socket.logOctets = Transport(*room), [], False
    socket.state, socket._has_kept_up, socket._unsent_bytes = socket.STATE_CLOSING, True, None
    for frame in (b"one", b"two", b"three"):
        socket.sendData(frame)
    assert socket.transport.written == written
    assert socket.transport.written + socket.transport.queued == b"onetwothree"


def test_a_form_is_not_parsed_on_the_event_loop(monkeypatch):
    """A megabyte of tiny parts would hold up every table for seconds."""
    requests, channel = [], PageFactory(Mock(root_path="")).buildProtocol(None)
    monkeypatch.setattr(BoundedRequest, "process", lambda request: requests.append(request))
    channel.makeConnection(StringTransport())
    channel.dataReceived(
        b"POST / HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        b"Content-Length: 3\r\n\r\na=1"
    )
    channel.setTimeout(None)
    assert [(request.args, request.content.read()) for request in requests] == [({}, b"a=1")]


@pytest.mark.parametrize("is_full", [False, True])
def test_a_closing_socket_does_not_wait_for_a_client_that_has_stopped_reading(is_full):
    socket = BoundedSocket()
    socket.transport, socket.state, socket.is_closed = (
        StringTransport(),
        socket.STATE_OPEN,
        Deferred(),
    )
    socket.wasClean, socket.peer = True, "client"
    socket.transport.registerProducer(socket, True)
    socket._unsent_bytes = 0 if is_full else None
    socket.dropConnection()
    assert socket.transport.producer is None
    assert socket.transport.disconnecting
    assert socket.transport.disconnected == is_full


def test_a_download_waits_for_its_reader_from_the_start_but_not_for_ever(monkeypatch):
    requests, channel = [], PageFactory(Mock(root_path="")).buildProtocol(None)
    monkeypatch.setattr(BoundedRequest, "process", lambda request: requests.append(request))
    channel.makeConnection(transport := StringTransport())
    channel.dataReceived(b"GET / HTTP/1.1\r\n\r\n")
    channel.setTimeout(None)

    async def run(request):
        channel.pauseProducing()
        await request.wait_for_reader()  # a page does not wait
        request.setHeader("Content-Disposition", "attachment")
        waiting = asyncio.create_task(request.wait_for_reader())
        await asyncio.sleep(0)
        assert not waiting.done()
        channel.resumeProducing()
        await waiting
        assert not transport.disconnected
        monkeypatch.setattr(server, "STALLED_DOWNLOAD_S", 0)
        channel.pauseProducing()
        await request.wait_for_reader()
        assert transport.disconnected

    asyncio.run(run(*requests))
