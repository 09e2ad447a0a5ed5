"""Real servers that are forked from one process which has already loaded the whole site.

Loading it is most of a short browser test. Its servers share an event loop's files, so they run
one at a time, and only on Linux.
"""

import gc
import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil

from tests.support.site import Site


class Loader:
    """The process that has loaded a site with these settings. It ends when its input does."""

    def __init__(self, data_dir, **environment):
        self.data_dir, self.environment = data_dir, environment
        site = Site(data_dir, **environment)
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.support.warm_site"],
            cwd=site.cwd,
            env=site.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def fork(self, port, log_path):
        print(port, log_path, file=self._process.stdin, flush=True)
        return _Server(int(self._process.stdout.readline()))

    def close(self):
        self._process.communicate()


class WarmSite(Site):
    def __init__(self, loader):
        super().__init__(loader.data_dir, **loader.environment)
        self._loader = loader

    def launch(self):
        self.log_path.touch()
        self.process = self._loader.fork(self.port, self.log_path)


class _Server(psutil.Process):
    """With the methods of `Popen` that `Site` needs, but no exit code."""

    def poll(self):
        return None if self.is_running() else 0

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            super().kill()


def _load():
    gc.disable()
    from django.db import connection
    from django.template import Engine
    from django.urls import get_resolver

    for name in ("asgi", "management.commands.serve", "management.commands.migrate"):
        import_module(f"ddz_site.{name}")
    get_resolver().check()
    for folder in Engine.get_default().dirs:
        for path in folder.rglob("*.html"):
            Engine.get_default().get_template(str(path.relative_to(folder)))
    connection.close()
    gc.freeze()


def _serve(port, log_path):
    from ddz_site import cli, preparation
    from game import slugs
    from game.realtime.attendance import Attendance
    from game.realtime.heartbeat import Heartbeat
    from game.tables.runtime.process import tables

    with Path(log_path).open("a") as log, Path(os.devnull).open() as nothing:
        for source, stream in ((nothing, sys.stdin), (log, sys.stdout), (log, sys.stderr)):
            os.dup2(source.fileno(), stream.fileno())
    tables.heartbeat = Heartbeat(slugs.new_slug())  # each server is a process of its own
    tables.attendance = Attendance(tables.heartbeat.process_id)
    preparation.migrate = lambda: None  # the tests' database has been, and has its defaults
    sys.argv = ["manage.py", "serve", "--port", port]
    cli.main()


def main():
    _load()
    for line in sys.stdin:
        if not (pid := os.fork()):
            return _serve(*line.rstrip("\n").split(" ", 1))
        print(pid, flush=True)
        os.waitpid(pid, 0)
    return None


if __name__ == "__main__":
    main()
