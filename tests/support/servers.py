"""Throw-away PostgreSQL, PgBouncer and Redis servers on loopback, from the installed programs."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import psycopg

from tests.support.programs import require_program
from tests.support.site import free_port, wait_until


class Server:
    """It keeps its port and its data across restarts. As a context manager it starts and ends."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"ddz-{type(self).__name__.lower()}-"))
        self.process = None
        self._log_path = self.folder / "log"
        self._account = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self._account = {"user": "nobody", "group": 65534, "extra_groups": []}

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.remove()
            raise

    def __exit__(self, *error):
        self.remove()

    def start(self):
        self.process = self._launch(self._command())
        wait_until(self._is_up, f"{type(self).__name__} to start")
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)
            self.process = None

    def restart(self):
        self.stop()
        self.start()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _launch(self, command):
        with self._log_path.open("a") as log:
            return subprocess.Popen(
                command, cwd=self.folder, stdout=log, stderr=log, **self._account
            )

    def _is_up(self):
        assert self.process.poll() is None, self._log_path.read_text()
        try:
            return self._answers()
        except (OSError, psycopg.OperationalError):
            return False


class Postgres(Server):
    stop_signal = signal.SIGINT  # a "fast" shutdown, which cuts its clients off

    @property
    def url(self):
        return self._url_of("postgres")

    def new_database(self, copy_of=None):
        """Returns the URL of an empty database, or of a copy of the one at another URL."""
        name = f"ddz_{uuid4().hex}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url_of(name)

    def _url_of(self, name):
        return f"postgresql://ddz@127.0.0.1:{self.port}/{name}"

    def _command(self):
        initdb = Path(require_program("initdb")).resolve()
        if not (self.folder / "data").exists():
            options = ["--username=ddz", "--auth=trust", "--encoding=UTF8", "--no-locale"]
            failed = self._launch([initdb, "--no-sync", *options, "data"]).wait()
            assert not failed, self._log_path.read_text()
        return [
            initdb.with_name("postgres"),
            *("-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""),
            "--max_connections=300",
            "--fsync=off",  # the machine itself does not crash in a test
        ]

    def _answers(self):
        psycopg.connect(self.url, connect_timeout=5).close()
        return True


class Redis(Server):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _command(self):
        program = require_program("redis-server", "valkey-server")
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _answers(self):
        with socket.create_connection(("127.0.0.1", self.port), timeout=5) as connection:
            connection.sendall(b"PING\r\n")
            return connection.recv(16) == b"+PONG\r\n"


class PgBouncer(Server):
    """In front of every database of a PostgreSQL server."""

    def __init__(self, postgres, mode="transaction"):
        super().__init__()
        self._postgres, self._mode = postgres, mode

    def url_for(self, database_url):
        return database_url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def _command(self):
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port} user=ddz\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {self._mode}\n"
            "server_round_robin = 1\n"  # so that no client keeps one session by luck
        )
        return [require_program("pgbouncer"), "pgbouncer.ini"]

    def _answers(self):
        psycopg.connect(self.url_for(self._postgres.url), connect_timeout=5).close()
        return True
