"""Finds the server's longest pause: the slowest answer to a ping from an idle process."""

import multiprocessing
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.bench.big_night.browser import PING

PING_EVERY_S = 0.02


@contextmanager
def watched(url):
    """Yield a function that gives the longest pause, in ms, since it was last called."""
    processes = multiprocessing.get_context("spawn")
    longest_ms = processes.Value("d", 0)
    pinger = processes.Process(target=_ping, args=(url, longest_ms))
    pinger.start()

    def take():
        assert pinger.is_alive(), "the pinger has lost its socket"
        with longest_ms.get_lock():
            found, longest_ms.value = longest_ms.value, 0
        return round(found)

    try:
        yield take
    finally:
        pinger.kill()


def _ping(url, longest_ms):
    with connect(f"{url.replace('http', 'ws', 1)}/ws/tables/", origin=url, proxy=None) as socket:
        socket.recv()
        while True:
            sent = time.perf_counter()
            socket.send(PING)
            socket.recv()
            waited_ms = (time.perf_counter() - sent) * 1000
            with longest_ms.get_lock():
                longest_ms.value = max(longest_ms.value, waited_ms)
            time.sleep(PING_EVERY_S)
