"""Live play counts in whole milliseconds since 1970."""

import time
from datetime import UTC, datetime

TOLERANCE_MS = 1000  # another machine's clock may be this far ahead


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def as_datetime(moment_ms: int) -> datetime:
    return datetime.fromtimestamp(moment_ms / 1000, UTC)
