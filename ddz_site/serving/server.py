"""Runs daphne for `ddz serve`. Every override of daphne's or Twisted's internals is here.

Most bound what one connection can make the process hold. Their tests are in
tests/ddz_site/serving/ and tests/game/tables/runtime/test_guards.py.
"""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.web import http

from ddz_site.serving import addresses, garbage, pages
from ddz_site.serving.shares import are_others_playing
from ddz_site.serving.waiting import can_spare_a_connection
from game.realtime import clock, consumer
from game.realtime.allowance import Allowance
from game.realtime.close_codes import FLOODING
from game.realtime.metrics import TURNED_AWAY
from game.tables.play.commands import LONGEST_MESSAGE
from game.tables.runtime import process
from game.wiring import JOBS

BACKLOG = 2048  # after a restart, everybody comes back at once
ARRIVALS_AT_ONCE, ARRIVALS_PER_S, LONGEST_HOLD_S = 12, 150, 1
FINISH_WITHIN_S = 5
SERVICE_RESTART = 1012
MOST_UNHANDLED_MESSAGES = 100
MOST_UNSENT_BYTES = 128 * 1024
STALLED_DOWNLOAD_S = 60
MOST_FRAMES_IN_A_MESSAGE = 8
FRAMES_AT_ONCE, FRAMES_PER_S = 1000, 500  # pings included, which no consumer sees
SILENT_CHECKS_TO_PING, UNANSWERED_CHECKS_TO_DROP = 4, 3  # daphne checks every two seconds
SILENT_CHECKS_TO_PING_A_PLAYERS_SOCKET = 15  # on which no presence depends
SELECT_LIMIT = 512  # of Windows' event loop, past which the process would end
MACOS_LIMIT = 10240  # which it enforces, though it reports none
OTHER_FILES = 64  # the database, logs, and files being served
FULL_AT = 0.8  # of the connections that there is room for; the rest are for those who are playing
PING = b'{"do":"ping"}'
PING_BITS = int.from_bytes(PING)
PING_START = bytes([0x81, 0x80 + len(PING)])  # all of a masked text of that length

reactor: Any = import_module("twisted.internet.reactor")  # the one that daphne has installed


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a large body at once. Daphne would store all of it before Django could refuse."""

    channel: Any

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django does that
        self._is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # keeps it in memory
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._check_size(self.content.tell() + len(data))
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        self.channel.factory.idle.pop(self.channel, None)
        if not self.channel.has_room.is_set():  # a new request, though the last answer is unread
            self.transport.abortConnection()
        elif not self._is_refused:
            super().process()
            if self.transport is None:  # a socket has taken it over
                self.channel = None  # or the two would keep each other until a full collection

    async def wait_for_reader(self) -> None:
        """Pace a download. Daphne would take it as fast as it is made, and hold it in memory.

        A page is whole already, and would only keep its turn while it waited.
        """
        if not (self.channel and pages.is_download(self.responseHeaders.getAllRawHeaders())):
            return
        try:
            async with asyncio.timeout(STALLED_DOWNLOAD_S):
                await self.channel.has_room.wait()
        except TimeoutError:
            self.transport.abortConnection()

    def _check_size(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self._is_refused:
            self._is_refused = True
            self.transport.write(b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\n\r\n")
            self.channel.loseConnection()


class PageChannel(http.HTTPChannel):
    requestFactory: Any = BoundedRequest
    factory: "PageFactory"

    def connectionMade(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()
        self.factory.idle[self] = None
        super().connectionMade()  # type: ignore[no-untyped-call]
        self.factory.spread_out(self)

    def requestDone(self, request: Any) -> None:
        self.factory.idle[self] = None
        super().requestDone(request)  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any = None) -> None:
        self.factory.idle.pop(self, None)
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def pauseProducing(self) -> None:
        self.has_room.clear()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:
        self.has_room.set()
        super().resumeProducing()  # type: ignore[no-untyped-call]


class PageFactory(http.HTTPFactory):
    protocol: Any = PageChannel

    def __init__(self, server: Any) -> None:
        super().__init__()
        self.server = server
        self.idle: dict[Any, None] = {}  # the channels with no request to answer, the oldest first
        self._most_connections = _room_for_files() - OTHER_FILES
        self._arrivals = Allowance(ARRIVALS_AT_ONCE, ARRIVALS_PER_S)
        self._held: set[Any] = set()  # channels that the reactor does not read yet

    def buildProtocol(self, addr: Any) -> Any:
        """Take a connection if there is room. Twisted closes one that gets no protocol."""
        if self.weigh_connections() >= self._most_connections:
            if not self.idle:
                return None
            del self.idle[oldest := next(iter(self.idle))]
            self._held.discard(oldest)
            oldest.transport.abortConnection()
            # Now, since Twisted first accepts a whole volley, and drops it if files run out.
            oldest.transport.getHandle().close()
        return super().buildProtocol(addr)

    def spread_out(self, channel: Any) -> None:
        """Put off reading a new connection, if many have come at once and would hold up moves."""
        hold_s = self._arrivals.book(LONGEST_HOLD_S)
        if hold_s and are_others_playing(None) and can_spare_a_connection():
            self._held.add(channel)
            channel.transport.pauseProducing()
            reactor.callLater(hold_s, self._begin_reading, channel)

    def _begin_reading(self, channel: Any) -> None:
        if channel in self._held:
            self._held.remove(channel)
            channel.transport.resumeProducing()

    def weigh_connections(self) -> int:
        """Count them. Idle ones do not make the site full, since they give way to new ones."""
        count = len(reactor.getReaders()) + len(self._held)
        self.server.note_connections((count - len(self.idle)) / self._most_connections)
        return count


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Bounds what a socket sends and leaves unread, since daphne's queues have no end."""

    def connectionMade(self) -> None:
        super().connectionMade()
        self._frames = Allowance(FRAMES_AT_ONCE, FRAMES_PER_S)
        self._frames_in_message = self._silent_checks = 0
        self._unsent_bytes: int | None = None  # counted only while the transport is full
        self._has_kept_up = True
        self.transport.unregisterProducer()  # the HTTP channel that this connection began as
        self.transport.registerProducer(self, True)
        self.is_closed.addCallback(lambda _: None)  # its result would be this socket, in a cycle

    def connectionLost(self, reason: Any = None) -> None:
        super().connectionLost(reason)
        with suppress(AttributeError):
            del self.handshake_deferred  # while unanswered, it holds the socket in a cycle

    def pauseProducing(self) -> None:
        self._unsent_bytes = self._unsent_bytes or 0

    def resumeProducing(self) -> None:
        self._unsent_bytes = None

    def stopProducing(self) -> None:
        """Do nothing: the connection has ended."""

    def dropConnection(self, abort: bool = False) -> None:
        # A full transport would wait for ever to write the rest.
        super().dropConnection(abort=abort or self._unsent_bytes is not None)

    def dataReceived(self, data: bytes) -> None:
        """Answer a page's ping unparsed. Autobahn would add over a tenth to the CPU time a move."""
        if self._is_a_ping(data) and self._frames.spend():
            self._silent_checks, pong = 0, consumer.pong(clock.now_ms()).encode()
            self.sendData(bytes([0x81, len(pong)]) + pong)
        else:
            super().dataReceived(data)

    def _is_a_ping(self, data: bytes) -> bool:
        if not data.startswith(PING_START) or self.state != self.STATE_OPEN:
            return False
        if self.data or self.current_frame or self.inside_message:
            return False
        mask, text = (data[2:6] * 4)[: len(PING)], data[6:]
        return len(text) == len(PING) and int.from_bytes(text) ^ int.from_bytes(mask) == PING_BITS

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        # Twisted would first wait until the socket is writable, for two more system calls.
        if self._has_kept_up and self.transport.connected:
            written = self.transport.writeSomeData(data)
            if written == len(data):
                return
            self._has_kept_up = False  # from now on, all goes through the transport's queue
            data = data[written:] if isinstance(written, int) else data
        if self._unsent_bytes is not None:
            self._unsent_bytes += len(data)
            if self._unsent_bytes > MOST_UNSENT_BYTES:
                self._cut_off("not_reading")
                return
        super().sendData(data, *args, **kwargs)

    def check_timeouts(self) -> None:
        """Ping a silent socket, then drop it. It counts checks, so our own stall is no silence."""
        if self.state != self.STATE_OPEN:
            super().check_timeouts()
            return
        self._silent_checks += 1
        is_a_tables = self.path.startswith(b"/ws/tables/")
        to_ping = SILENT_CHECKS_TO_PING if is_a_tables else SILENT_CHECKS_TO_PING_A_PLAYERS_SOCKET
        if self._silent_checks == to_ping:
            self.sendPing()
        elif self._silent_checks == to_ping + UNANSWERED_CHECKS_TO_DROP:
            self._cut_off("silent")

    def onFrameBegin(self) -> None:
        self._silent_checks = 0
        is_continuation = self.current_frame.opcode == 0
        if self.current_frame.opcode < 8:  # control frames may come between a message's own
            self._frames_in_message = self._frames_in_message + 1 if is_continuation else 1
        if not self._frames.spend() or self._frames_in_message > MOST_FRAMES_IN_A_MESSAGE:
            self._cut_off("too_many_frames")
        super().onFrameBegin()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.state != self.STATE_OPEN:
            return
        if self.application_queue.qsize() >= MOST_UNHANDLED_MESSAGES:
            TURNED_AWAY.labels(FLOODING).inc()
            self.serverClose(FLOODING)
        else:
            super().onMessage(payload, isBinary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):  # else autobahn would raise
            super().handle_reply(message)

    def _cut_off(self, reason: str) -> None:
        TURNED_AWAY.labels(reason).inc()
        self.dropConnection(abort=True)


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int) -> None:
        super().__init__(
            application,
            endpoints=[host],
            websocket_timeout=-1,
            # Not its limit on messages, which would also apply to those that we send.
            websocket_max_frame_size=LONGEST_MESSAGE,
            ready_callable=self._configure_sockets,
            server_name="",
        )
        self.endpoints: list[str] = []  # daphne would listen with its own, unbounded protocols
        reactor.seconds = time.monotonic  # or a clock that is set back would hold up every timer
        self._pages = PageFactory(self)
        try:
            self._listener = reactor.listenTCP(port, self._pages, BACKLOG, host)
        except CannotListenError as error:
            raise addresses.cannot_listen(host, port, error.socketError) from None
        self.port: int = self._listener.getHost().port

    def serve(self, when_ready: Callable[[], None]) -> None:
        """Serve until Ctrl-C or SIGTERM."""
        sys.setswitchinterval(0.001)  # a move changes thread often, and would wait 5 ms each time
        reactor.callLater(0, lambda: process.start(JOBS).spawn(garbage.collect_for_ever()))
        reactor.callLater(0, when_ready)
        self.run()
        process.finish_stopping()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_reader()

    def note_connections(self, share: float) -> None:
        strain = process.start(JOBS).strain
        strain.is_short_of_connections, strain.is_out_of_connections = share >= FULL_AT, share >= 1

    def timeout_checker(self) -> None:
        self._pages.weigh_connections()
        super().timeout_checker()

    def kill_all_applications(self) -> Deferred[None]:
        """Stop, but let the pages in progress finish, which daphne's own would cut off."""
        process.begin_stopping()
        self._listener.stopListening()
        for protocol in list(self.connections):
            if isinstance(protocol, BoundedSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=SERVICE_RESTART)
        return Deferred.fromFuture(asyncio.ensure_future(self._finish_applications()))

    async def _finish_applications(self) -> None:
        running = [details.get("application_instance") for details in self.connections.values()]
        if tasks := list(filter(None, running)):
            await asyncio.wait(tasks, timeout=FINISH_WITHIN_S)
        # The hub's loops too, or they would be reported as destroyed while pending.
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        if others:
            await asyncio.wait(others, timeout=1)

    def _configure_sockets(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # say why: 1009 for too long


def _room_for_files() -> int:
    """Raise the soft limit on open files, since the usual 1,024 are 150 tables."""
    if sys.platform == "win32":
        return SELECT_LIMIT
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MACOS_LIMIT if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
