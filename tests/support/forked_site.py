"""A real `ddz serve` that is forked with its libraries loaded, since they are most of a start."""

import gc
import multiprocessing
import os
import sys

from ddz_site import cli
from tests.support.site import Site

# None may read Django's settings or install Twisted's reactor, which belong to one site.
PRELOADED = [
    *("django.contrib.admin", "django.core.asgi", "django.core.management", "django.db.migrations"),
    *("django.template.defaulttags", "django.views.generic", "django_stubs_ext", "environ"),
    *("daphne.http_protocol", "daphne.ws_protocol", "twisted.internet.asyncioreactor"),
    *("filelock", "ifaddr", "msgspec", "platformdirs", "polib", "prometheus_client", "regex"),
    *("pytest", __name__),  # which `multiprocessing` would load in each child
]
_forks = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_forks.set_forkserver_preload(PRELOADED)


class ForkedSite(Site):
    """A test of starting or stopping should use `Site` itself."""

    def launch(self):
        arguments = ["manage.py", "serve", "--port", str(self.port), *self.serve_with]
        self.log_path.touch()
        self.process = _Process(target=_run, args=(arguments, self.environment, self.log_path))
        self.process.start()


class _Process(_forks.Process):
    """With the two methods of `Popen` that `Site` needs besides."""

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        assert self.exitcode is not None, "the site did not stop"
        return self.exitcode


def _run(arguments, environment, log_path):
    gc.freeze()  # or the first collection would copy all the memory that is shared
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.dont_write_bytecode = arguments, False
    with log_path.open("a") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    cli.main()
