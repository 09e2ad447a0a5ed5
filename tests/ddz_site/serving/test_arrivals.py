from types import SimpleNamespace

import pytest
from twisted.internet.testing import MemoryReactorClock, StringTransport

from ddz_site.serving import server
from game.realtime.allowance import Allowance
from game.tables.runtime import process


class Transport(StringTransport):
    is_file_open = True

    def getHandle(self):  # noqa: N802
        return SimpleNamespace(close=lambda: setattr(self, "is_file_open", False))


@pytest.fixture
def reactor(monkeypatch):
    reactor = MemoryReactorClock()
    monkeypatch.setattr(server, "reactor", reactor)
    monkeypatch.setattr(server, "Allowance", lambda *terms: Allowance(*terms, reactor.seconds))
    return reactor


def arrive(monkeypatch, count, *, is_anyone_playing=True, is_short=False):
    sockets = {"socket": None} if is_anyone_playing else {}
    strain = SimpleNamespace(is_short_of_connections=is_short)
    monkeypatch.setattr(process, "_hub", SimpleNamespace(counted_sockets=sockets, strain=strain))
    factory = server.PageFactory(SimpleNamespace(note_connections=lambda share: None))
    transports = [Transport() for _ in range(count)]
    for transport in transports:
        factory.buildProtocol(None).makeConnection(transport)
    return factory, transports


def being_read(transports):
    return sum(transport.producerState == "producing" for transport in transports)


def test_a_volley_is_read_a_few_at_a_time_and_all_of_it_within_a_second(reactor, monkeypatch):
    factory, transports = arrive(monkeypatch, 400)
    assert being_read(transports) == 12
    assert factory.weigh_connections() == 388  # which the reactor does not list meanwhile
    reactor.advance(0.101)
    assert being_read(transports) == 27
    reactor.advance(0.9)
    assert being_read(transports) == 400
    assert factory.weigh_connections() == 0


def test_one_that_gives_way_while_it_is_held_counts_no_longer_and_frees_its_file(
    reactor, monkeypatch
):
    monkeypatch.setattr(server, "ARRIVALS_AT_ONCE", 0)
    monkeypatch.setattr(server, "_room_for_files", lambda: server.OTHER_FILES + 50)
    factory, transports = arrive(monkeypatch, 400)
    assert factory.weigh_connections() == 50
    assert sum(transport.is_file_open for transport in transports) == 50


@pytest.mark.parametrize("case", [{"is_anyone_playing": False}, {"is_short": True}])
def test_nothing_is_held_where_that_would_help_nobody(reactor, monkeypatch, case):
    _, transports = arrive(monkeypatch, 400, **case)
    assert being_read(transports) == 400
