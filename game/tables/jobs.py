from collections.abc import Callable
from datetime import datetime

from game.realtime import socket_limits
from game.realtime.clock import as_datetime
from game.realtime.sweep import Job
from game.tables.runtime import upkeep
from game.tables.state.changing import Tables

HOURLY = 3_600_000


def dated(run: Callable[[datetime], object]) -> Callable[[Tables], object]:
    """Adapt work that needs only the time, to be a job's."""
    return lambda tables: run(as_datetime(tables.now_ms()))


JOBS: tuple[Job[Tables], ...] = (
    Job(upkeep.bury_dead_processes, every_ms=1000),
    Job(upkeep.unseat_outsiders, every_ms=1000),
    Job(upkeep.review_waiting_tables, every_ms=5000),
    Job(upkeep.clear_closed_tables, every_ms=30_000),
    Job(socket_limits.forget_dead_processes, every_ms=60_000),
    Job(upkeep.rewind_tables, every_ms=None),
)
