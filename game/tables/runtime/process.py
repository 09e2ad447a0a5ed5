"""This process's way to the tables, and its hub, which lives as long as its event loop."""

from collections.abc import Collection
from contextlib import suppress

from channels.layers import get_channel_layer

from game.realtime import metrics
from game.realtime.hub import SocketHub
from game.realtime.sweep import Job
from game.realtime.workers import OUTAGE
from game.tables.play import deadlines
from game.tables.runtime.hub import Hub
from game.tables.runtime.sweep import Sweep
from game.tables.state.changing import Tables
from game.thinking.pool import pool

tables = Tables(deadlines.outlook_of)
_hub: Hub | None = None
_sweep: Sweep | None = None


def start(jobs: Collection[Job[Tables]]) -> Hub:
    """Start the hub and its sweep, unless they run already. Call it on the event loop."""
    global _hub, _sweep
    if _hub is None:
        SocketHub.running = _hub = Hub(tables, get_channel_layer())
        metrics.SOCKETS.set_function(lambda: len(hub().sockets()))
        _sweep = Sweep(_hub)
        _sweep.start(jobs)
    return _hub


def hub() -> Hub:
    assert _hub
    return _hub


def begin_stopping() -> None:
    """Stop taking closed sockets for people who have left. Call it before they close."""
    if _hub:
        _hub.is_stopping = True
    pool.stop()  # or the jobs and pages that wait for it would be waited for


def finish_stopping() -> None:
    """Wait for the threads, once the event loop has ended. Nothing is written afterwards."""
    if _hub and _sweep:
        _sweep.stop()
        _hub.for_people.stop()
        _hub.for_timers.stop()
        _hub.for_newcomers.stop()
        with suppress(*OUTAGE):
            tables.heartbeat.resign()
        _sweep.finish_slow_jobs()  # last, since the other processes are waiting for our tables
