"""A real `ddz serve` process on loopback."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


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
        self.process = None

    def launch(self):
        command = [*self.program, "serve", "--port", str(self.port)]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log
            )

    def wait_until_up(self):
        wait_until(self._answers, "the site to start")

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
