"""Daphne, as `ddz serve` runs it."""

import asyncio
import math
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from daphne.server import Server
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError

from ddz_site.serving import addresses, garbage
from ddz_site.serving.protocols import CHECK_EVERY_S, BoundedSocket, PageFactory
from game.jobs import JOBS
from game.tables.play.commands import LONGEST_MESSAGE
from game.tables.runtime import process

BACKLOG = 2048  # after a restart, everybody comes back at once
CHECKING_STEPS = 40
FINISH_WITHIN_S = 5
SERVICE_RESTART = 1012

reactor: Any = import_module("twisted.internet.reactor")  # the one that daphne has installed


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int) -> None:
        super().__init__(
            application,
            endpoints=[host],
            websocket_timeout=-1,
            ping_interval=math.inf,  # BoundedSocket does its own, for less
            # Not its limit on messages, which would also apply to those that we send.
            websocket_max_frame_size=LONGEST_MESSAGE,
            ready_callable=self._configure_sockets,
            server_name="",
        )
        self.endpoints: list[str] = []  # daphne would listen with its own, unbounded protocols
        try:
            self._listener = reactor.listenTCP(port, PageFactory(self), BACKLOG, host)
        except CannotListenError as error:
            raise addresses.cannot_listen(host, port, error.socketError) from None
        self.port: int = self._listener.getHost().port

    def serve(self, when_ready: Callable[[], None]) -> None:
        """Returns after Ctrl-C or SIGTERM."""
        _allow_many_connections()
        sys.setswitchinterval(0.001)  # a move changes thread often, and would wait 5 ms each time
        reactor.callLater(0, lambda: process.start(JOBS).spawn(garbage.collect_for_ever()))
        reactor.callLater(0, when_ready)
        self.run()
        process.finish_stopping()

    def timeout_checker(self) -> None:
        """Daphne's own would ping a thousand sockets in one go, while every table waited."""
        reactor.callLater(CHECK_EVERY_S, self.timeout_checker)
        protocols = list(self.connections)
        for step in range(min(CHECKING_STEPS, len(protocols))):
            delay_s = step * CHECK_EVERY_S / CHECKING_STEPS
            reactor.callLater(delay_s, self._check_timeouts, protocols[step::CHECKING_STEPS])

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this to stop, and its own would cut off the pages in progress."""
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

    def _check_timeouts(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in self.connections:
                protocol.check_timeouts()

    def _configure_sockets(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # say why: 1009 for too long


def _allow_many_connections() -> None:
    """The usual soft limit, 1,024 open files, is 340 tables."""
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
