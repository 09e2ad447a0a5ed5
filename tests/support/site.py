"""A real `ddz serve` process on loopback."""

import atexit
import http.client
import os
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.request
from collections import deque
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).parents[2]
_PORTS = range(20_000, 32_000)  # below those that the system hands out by itself
_reserved = deque(maxlen=32)
atexit.register(lambda: [twin.close() for twin in _reserved])


def free_port():
    """Reserve it against other tests, by its UDP twin: its taker may not listen for a while."""
    for port in SystemRandom().sample(_PORTS, 100):
        twin = socket.socket(type=socket.SOCK_DGRAM)
        with socket.socket() as probe:
            try:
                twin.bind(("127.0.0.1", port))
                probe.bind(("127.0.0.1", port))
            except OSError:
                twin.close()
                continue
        if len(_reserved) == _reserved.maxlen:
            _reserved.popleft().close()
        _reserved.append(twin)
        return port
    raise OSError("no port is free")


def wait_until(condition, what, timeout_s=60):
    """Poll for something that another process does; return the condition's first true value."""
    give_up_at = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def url_of_test_database():
    """Lets a server share the running test's database, so that the test can use the ORM on it."""
    from django.db import connection

    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DDZ_TEST_DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Site:
    def __init__(self, data_dir, *, program=(sys.executable, "manage.py"), cwd=ROOT, **environment):
        self.program, self.cwd = program, cwd
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = Path(data_dir) / f"serve-{self.port}.log"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "ddz_site.settings",
            "DDZ_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "LC_ALL": "C.UTF-8",
            "PYTHONDONTWRITEBYTECODE": "",  # compiling the libraries takes most of a start
            **environment,
        }
        self.process, self.serve_with = None, []

    def launch(self):
        command = [*self.program, "serve", "--port", str(self.port), *self.serve_with]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log
            )

    def wait_until_up(self):
        wait_until(self._answers, "the site to start", timeout_s=180)  # it may migrate first

    def start(self):
        self.launch()
        self.wait_until_up()
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ddz(self, *arguments):
        """Run another `ddz` command on this site's data."""
        return subprocess.run(
            [*self.program, *arguments],
            cwd=self.cwd,
            env=self.environment,
            capture_output=True,
            text=True,
        )

    def request(self, path, headers=None, method="GET", body=None):
        """One bare request, with no redirect followed. The answer's body is in `content`."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as link:
            link.request(method, path, body, headers or {})
            response = link.getresponse()
            response.content = response.read()
            return response

    def sql(self, statement):
        """For a site with a database of its own, which the ORM does not reach."""
        url, folder = self.environment["DATABASE_URL"], self.log_path.parent
        is_postgresql = url.startswith("postgres")
        link = (
            psycopg.connect(url)
            if is_postgresql
            else sqlite3.connect(folder / "ddz.sqlite3", timeout=30)
        )
        with closing(link), link:
            cursor = link.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def hurry(self, bot_wait_s=0):
        """On such a site: bots never pause, and no clock runs out during a test."""
        self.sql(
            f"UPDATE game_room SET bot_wait_s = {bot_wait_s}, bot_pause_ms = 0, least_level = 1,"
            " play_s = 300, auction_s = 300, other_s = 300"
        )

    def metric(self, name):
        token = self.environment["DDZ_METRICS_TOKEN"]
        text = self.request("/metrics", {"Authorization": f"Bearer {token}"}).content.decode()
        return float(dict(line.rsplit(" ", 1) for line in text.splitlines()).get(name, 0))

    @property
    def log(self):
        return self.log_path.read_text()

    def _answers(self):
        assert self.process.poll() is None, f"the site stopped:\n{self.log}"
        try:
            urllib.request.urlopen(f"{self.url}/healthz", timeout=5).close()
        except OSError:
            return False
        return True
