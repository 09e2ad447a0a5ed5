"""A hard search in a process of its own, at low priority.

In a thread it would hold the GIL that the tables need, and its memory would stay with the server.
"""

import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock

from game.solver.position import Position, rules_with
from game.solver.search import Outlook, TooHard, fullest_outlook

PATIENCE_S = 10  # on a machine with no time to spare, the child would never end
SHORT_SEARCH_S = 0.5  # of CPU time
_IMPORT_ROOT = Path(__file__).parents[2]
_one_at_a_time = Lock()


class Unavailable(Exception):
    """There is no answer now, though a later try may get one."""


class Busy(Unavailable):
    """Another search is running, or the machine had no time for this one."""


class Died(Unavailable):
    """The child could not be started, or ended early, as when the machine runs out of memory."""


def outlook_from_a_child(position: Position) -> Outlook:
    """Searches in a child process, one at a time. Raises TooHard or Unavailable."""
    rules = position.rules
    hands = (position.mine, position.theirs, position.to_beat)
    if not _one_at_a_time.acquire(blocking=False):
        raise Busy
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__],
            input=json.dumps([hands, rules.four_with_two, rules.loose_wings]).encode(),
            stdout=subprocess.PIPE,
            cwd=_IMPORT_ROOT,
            timeout=PATIENCE_S,
            check=True,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # on Windows
        )
    except subprocess.TimeoutExpired:
        raise Busy from None
    except (subprocess.CalledProcessError, OSError) as error:
        raise Died(error) from error
    finally:
        _one_at_a_time.release()
    if (found := json.loads(child.stdout)) is None:
        raise TooHard
    winning, best = found
    return Outlook(tuple(map(tuple, winning)), tuple(best))


def _give_way() -> None:
    """Lowers the priority in two steps, so that a short search ends even on a busy machine."""
    if sys.platform != "win32":
        os.nice(10)
        signal.signal(signal.SIGPROF, _take_only_idle_time)
        signal.setitimer(signal.ITIMER_PROF, SHORT_SEARCH_S)


def _take_only_idle_time(*_: object) -> None:
    if sys.platform == "linux":
        with suppress(OSError):  # some sandboxes refuse
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    elif sys.platform != "win32":
        os.nice(9)


def _main() -> None:
    _give_way()
    gc.disable()  # a search frees nothing
    (mine, theirs, to_beat), four_with_two, loose_wings = json.load(sys.stdin)
    rules = rules_with(four_with_two=four_with_two, loose_wings=loose_wings)
    try:
        outlook = fullest_outlook(Position(tuple(mine), tuple(theirs), tuple(to_beat), rules))
    except TooHard:
        outlook = None
    print(json.dumps(outlook), flush=True)
    os._exit(0)  # freeing a million objects one by one would only keep the answer waiting


if __name__ == "__main__":
    _main()
