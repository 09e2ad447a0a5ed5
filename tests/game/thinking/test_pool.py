"""The pool with real workers, and its queue with stand-ins that end when they are told to."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import psutil
import pytest

from game.thinking import pool as pools
from game.thinking import worker
from game.thinking.pool import Busy, Kind, Pool, pool
from game.thinking.worker import Failed
from tests.support.site import ROOT, wait_until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore the limit")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_work_is_done_in_one_other_process_at_low_priority_and_its_errors_come_back():
    pid = pool.run(os.getpid, "Ann")
    with pytest.raises(ValueError, match="invalid literal"):
        pool.run(partial(int, "x"), "Ann")
    assert pool.run(os.getpid, "Bob") == pid != os.getpid()
    if sys.platform != "win32":
        assert psutil.Process(pid).nice() == min(psutil.Process().nice() + worker.NICENESS, 19)


@pytest.mark.parametrize(
    ("work", "limit_s", "cause"),
    [
        (partial(os._exit, 1), 30, "it died"),
        (partial(time.sleep, 600), 0.05, "no answer after"),
        pytest.param(partial(bytes, 2**20 * worker.MOST_MEGABYTES), 30, "it died", marks=on_linux),
    ],
    ids=["dies", "hangs", "takes too much memory"],
)
def test_a_worker_that_fails_costs_one_request_and_is_replaced(work, limit_s, cause, caplog):
    pid = pool.run(os.getpid, "Ann")
    with pytest.raises(Failed):
        pool.run(work, "Ann", limit_s=limit_s)
    assert cause in caplog.text
    assert has_ended(pid)
    assert pool.run(os.getpid, "Ann") != pid


def test_a_worker_that_dies_at_rest_or_has_grown_large_is_replaced_at_no_cost():
    psutil.Process(pid := pool.run(os.getpid, "Ann")).kill()
    wait_until(lambda: not any(each.is_ready for each in pool._idle[-1:]), "the worker to die")
    pid = pool.run(os.getpid, "Ann")
    litter = f"[each.append(each) for each in [[] for _ in range({worker.MOST_BLOCKS_KEPT})]] and 7"
    assert pool.run(partial(eval, litter), "Ann") == 7
    assert has_ended(pid)


def test_a_worker_that_cannot_be_started_costs_one_request(monkeypatch):
    monkeypatch.setattr(worker._context, "Pipe", partial(os.close, -1))
    with pytest.raises(Failed, match="could not be started"):
        Pool().run(os.getpid, "Ann")


SERVER = """
from functools import partial
from game.thinking.pool import pool
pool.run(partial(exec, "import os; print(os.getpid(), flush=True)\\nwhile True: pass"), "Ann")
"""


def test_no_worker_outlives_a_server_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", SERVER], cwd=ROOT, stdout=-1) as server:
        pid = int(server.stdout.readline())
        children = [each.pid for each in psutil.Process(server.pid).children()]
        server.kill()
    try:
        assert pid in children
        wait_until(lambda: all(map(has_ended, children)), "the server's children to end")
    finally:
        if not has_ended(pid):
            os.kill(pid, signal.SIGTERM)


def test_a_stop_ends_the_work_in_hand_and_refuses_the_rest(caplog):
    own = Pool()
    with ThreadPoolExecutor() as threads:
        asked = [threads.submit(own.run, partial(time.sleep, 600), "Ann") for _ in range(2)]
        wait_until(lambda: own._workers and own._waiting, "one to run and one to wait")
        own.stop()
    assert [type(each.exception()) for each in asked] == [Busy, Busy]
    with pytest.raises(Busy):
        own.run(os.getpid, "Bob")
    assert (own._workers, caplog.text) == (set(), "")


class StandIn:
    is_ready = True

    def run(self, work, limit_s):
        return work()


class Queue:
    """Work is named for its owner and a number, as "A1"."""

    def __init__(self, size, threads):
        self.pool, self._threads = Pool(size), threads
        self.begun, self.ends, self._asked = [], {}, {}

    def ask(self, name, kind=Kind.SHORT):
        def work():
            self.begun.append(name)
            end.wait()

        end = self.ends[name] = Event()
        self._asked[name] = self._threads.submit(self.pool.run, work, name[0], kind)
        self._settle()
        return self._asked[name]

    def end(self, name):
        self.ends[name].set()
        self._asked[name].result()
        self._settle()

    def _settle(self):
        def is_at_rest():
            with self.pool._changed:
                open_ = {name for name, asked in self._asked.items() if not asked.done()}
                begun = open_.intersection(self.begun)
                return not self.pool._next() and len(open_ - begun) == len(self.pool._waiting)

        wait_until(is_at_rest, "the queue to come to rest")


@pytest.fixture
def queue_for(monkeypatch):
    def make(size):
        made.append(Queue(size, threads))
        return made[-1]

    monkeypatch.setattr(pools, "Worker", StandIn)
    monkeypatch.setattr(pools, "PATIENCE_S", 60)
    made = []
    with ThreadPoolExecutor(20) as threads:
        yield make
        for end in made[0].ends.values():
            end.set()


def test_owners_take_turns_and_par_goes_first(queue_for):
    queue = queue_for(1)
    for name in ("A1", "A2", "A3", "B1", "B2", "C1"):
        queue.ask(name)
    queue.ask("P1", Kind.URGENT)
    for _ in range(6):
        queue.end(queue.begun[-1])
    assert queue.begun == ["A1", "P1", "B1", "C1", "A2", "B2", "A3"]


def test_neither_one_owner_nor_long_work_takes_every_worker(queue_for):
    queue = queue_for(2)
    for name, kind in (
        ("A1", Kind.LONG),
        ("A2", Kind.SHORT),
        ("B1", Kind.LONG),
        ("C1", Kind.SHORT),
    ):
        queue.ask(name, kind)
    assert queue.begun == ["A1", "C1"]


def test_a_backlog_is_refused_but_never_par(queue_for, monkeypatch):
    queue = queue_for(1)
    own = [queue.ask(f"A{number}") for number in range(pools.MOST_OF_ONE_OWNER + 1)]
    assert [each.done() for each in own] == [False] * pools.MOST_OF_ONE_OWNER + [True]
    assert not queue.ask("B1").done()
    monkeypatch.setattr(pools, "MOST_WAITING", len(queue.pool._waiting))
    assert type(own[-1].exception()) is type(queue.ask("C1").exception()) is Busy
    assert not queue.ask("P1", Kind.URGENT).done()


def test_whoever_waits_too_long_is_told_so(queue_for, monkeypatch):
    queue = queue_for(1)
    queue.ask("A1")
    monkeypatch.setattr(pools, "PATIENCE_S", 0.01)
    with pytest.raises(Busy):
        queue.pool.run(int, "B")
    assert not queue.pool._waiting
