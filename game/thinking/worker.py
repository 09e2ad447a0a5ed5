"""A process that runs one function at a time, at low priority, and ends with its parent."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

NICENESS = 5  # much lower, and on a busy machine a page would get no answer at all
MOST_MEGABYTES = 512  # only Linux enforces it
MOST_BLOCKS_KEPT = 500_000  # of Python's memory; a worker at rest has about a fifth as many
_BELOW_NORMAL_ON_WINDOWS = 0x4000
# A fork would copy the server's sockets and its threads' locks.
_context = multiprocessing.get_context("spawn")


class Unavailable(Exception):
    """There is no answer now, though a later try may get one."""


class Failed(Unavailable):
    """The worker could not be started, died, or ran out of time or memory."""


class Worker:
    """The server's end of one worker process."""

    def __init__(self) -> None:
        self.is_spent = False
        self._pipe, theirs = _context.Pipe()
        self._process = _context.Process(target=_serve, args=(theirs, NICENESS), daemon=True)
        with theirs:
            self._process.start()

    @property
    def is_ready(self) -> bool:
        return not self.is_spent and self._process.is_alive()

    def run(self, work: Callable[[], T], limit_s: float) -> T:
        """Return what the work returns, or raise what it raises. Raises Failed."""
        self.is_spent = True  # unless it answers
        try:
            self._pipe.send(work)
            if not self._pipe.poll(limit_s):
                raise Failed(f"it had no answer after {limit_s} s")
            answer: T
            answer, error, self.is_spent = self._pipe.recv()
        except (EOFError, OSError):
            raise Failed("it died") from None
        if error:
            raise error
        return answer

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    Thread(target=_end_with_parent, daemon=True).start()
    _give_way(niceness)
    gc.disable()  # a search frees nothing, so collections would only slow it
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_outcome_of(pipe.recv()))
            gc.collect(0)


def _outcome_of(work: Callable[[], object]) -> tuple[object, Exception | None, bool]:
    """Give the answer or the error, and whether this process now holds too much to be kept."""
    answer, error = None, None
    try:
        answer = work()
    except MemoryError:
        os._exit(1)  # there may be no room left to say so
    except Exception as raised:
        raised.add_note(f"In the worker: {traceback.format_exc(-10)}")
        error = raised
    return answer, error, sys.getallocatedblocks() > MOST_BLOCKS_KEPT


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


def _give_way(niceness: int) -> None:
    """Lower this process's priority, and limit its memory."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each further thread would reserve much of the limit
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_ON_WINDOWS)  # -1: ourselves
    else:
        import resource

        os.nice(niceness)
        with suppress(ValueError, OSError):  # the host's own limit may be lower still
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEGABYTES * 2**20,) * 2)
