"""Server processes on a database of their own, and the ways in which they can fail."""

import json
import signal
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler

from ddz_site.config.databases import database_settings
from tests.support.site import Site, wait_until

PATIENCE_S = 180  # only a failing test waits this long, or one on a very busy machine


class Node(Site):
    """One `ddz serve` process. It keeps its port when it is started again."""

    def __init__(self, database_url, redis_url=""):
        self._traps = Path(tempfile.mkdtemp(dir=settings.DATA_DIR))
        super().__init__(
            settings.DATA_DIR,
            program=(sys.executable, "-m", "tests.chaos.traps"),
            DATABASE_URL=database_url,
            REDIS_URL=redis_url,
            DDZ_TEST_TRAPS=str(self._traps),
        )

    def kill_at(self, moment):
        """Waits for it to die at one of `traps.MOMENTS`; returns the hand that it was at."""
        trap = self._traps / moment
        trap.touch()
        wait_until(lambda: self.process.poll() is not None, moment, PATIENCE_S)
        assert self.process.returncode == -signal.SIGKILL, self.log
        evidence = json.loads(trap.read_text())
        trap.unlink()
        return evidence

    @contextmanager
    def frozen(self):
        """As a paused machine: its sockets stay open, and nothing answers."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Cluster:
    """While it is entered, this thread's ORM reads and writes the cluster's database."""

    def __init__(self, database_url, redis_url="", *, size=1):
        self.nodes = [Node(database_url, redis_url) for _ in range(size)]
        self._database = database_settings(database_url, settings.DATA_DIR)

    def __enter__(self):
        options = {k: v for k, v in self._database["OPTIONS"].items() if k != "pool"}
        handler = ConnectionHandler({"default": self._database | {"OPTIONS": options}})
        self._usual_connection, connections["default"] = connections["default"], handler["default"]
        return self

    def __exit__(self, *error):
        for node in self.nodes:
            if node.process:
                node.kill()
        connections["default"].close()
        connections["default"] = self._usual_connection

    @property
    def urls(self):
        return [node.url for node in self.nodes]

    def start(self):
        """All at the same moment."""
        for node in self.nodes:
            node.launch()
        for node in self.nodes:
            node.wait_until_up()
        return self

    def audit(self):
        audit = self.nodes[0].ddz("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr


def migrated(database_url):
    migration = Node(database_url).ddz("migrate")
    assert migration.returncode == 0, migration.stderr
    return database_url
