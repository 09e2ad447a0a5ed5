import gc
import signal
import socket
import sys
import weakref

import pytest
from websockets.sync.client import connect

from ddz_site.serving import garbage
from tests.support import head_start
from tests.support.site import Site, wait_until

# A server that collects nothing, and counts its sockets and their consumers at a signal.
UNCOLLECTED = """
import gc, runpy, signal
def is_a_sockets(part):
    kind = type(part).__name__
    is_a_handshake = kind == "BoundedRequest" and part.transport is None
    return is_a_handshake or kind in ("BoundedSocket", "PlayerConsumer")
count = lambda: sum(map(is_a_sockets, gc.get_objects()))
signal.signal(signal.SIGUSR1, lambda *_: print(f"{count()} are left", flush=True))
gc.collect = lambda *_: 0
runpy.run_path("manage.py", run_name="__main__")
"""
HANDSHAKE = (
    b"GET /ws/player/ HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def as_in_a_server():
    gc.disable()
    yield
    gc.enable()


def weigh_once(collector):
    for _ in range(garbage.STEPS_PER_WEIGHING):
        collector.step()


def test_young_garbage_goes_at_once_and_old_garbage_when_memory_has_grown():
    blocks = 1000
    collector = garbage.Collector(lambda: 0, lambda: blocks)
    kept = Knot()
    young, old = weakref.ref(Knot()), weakref.ref(kept)
    collector.step()
    assert young() is None

    weigh_once(collector)
    del kept
    weigh_once(collector)
    assert old() is not None
    blocks = 1300
    weigh_once(collector)
    assert old() is None


def test_what_a_page_holds_during_a_step_is_not_taken_for_old():
    collector, kept = garbage.Collector(lambda: 0, lambda: 1000), Knot()
    left = weakref.ref(kept)
    gc.collect(0)
    collector.step()
    del kept
    weigh_once(collector)
    assert left() is None


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_a_closed_socket_leaves_nothing_to_collect(tmp_path):
    site = Site(head_start.give(tmp_path), program=(sys.executable, "-c", UNCOLLECTED))

    def count():
        said = site.log.count(" are left")
        site.process.send_signal(signal.SIGUSR1)
        wait_until(lambda: site.log.count(" are left") > said, "the count")
        return int(site.log.rpartition(" are left")[0].split()[-1])

    try:
        site.start()
        for _ in range(5):
            with connect(f"ws://127.0.0.1:{site.port}/ws/player/", origin=site.url, proxy=None):
                pass  # so it goes before its turn has come
            with socket.create_connection(("127.0.0.1", site.port)) as link:
                link.sendall(HANDSHAKE)  # and it goes before that is answered
        with connect(f"ws://127.0.0.1:{site.port}/ws/player/", origin=site.url, proxy=None):
            assert count() >= 2
        wait_until(lambda: count() == 0, "all to be freed")
    finally:
        site.stop()


@pytest.mark.parametrize(("sockets_then", "blocks_then"), [(300, 3_000_000), (6000, 9_000_000)])
def test_a_crowd_is_not_stopped_until_it_thins_or_the_garbage_outweighs_it(
    sockets_then, blocks_then
):
    sockets, blocks = 0, 600_000
    collector = garbage.Collector(lambda: sockets, lambda: blocks)
    kept = Knot()
    old = weakref.ref(kept)
    weigh_once(collector)
    del kept

    sockets, blocks = 6000, 3_000_000
    weigh_once(collector)
    assert old() is not None
    sockets, blocks = sockets_then, blocks_then
    weigh_once(collector)
    assert old() is None
