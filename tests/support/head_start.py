"""What a new site spends ten seconds making, kept in pytest's cache until its sources change."""

import hashlib
import shutil
from functools import cache
from pathlib import Path

from filelock import FileLock

from tests.support.site import ROOT, Site

_KEPT = ROOT / ".pytest_cache" / "d" / "head-start"
# Unlike the command, the executor installs no default rows, which depend on much other code.
_MIGRATE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
executor = MigrationExecutor(connection)
executor.migrate(executor.loader.graph.leaf_nodes())
connection.close()
"""


def give(folder, *, database=True):
    """Give a data folder collected static files, and a migrated database that is unused."""
    shutil.copytree(_static_files(), folder, dirs_exist_ok=True, ignore=_DATABASE)
    if database:
        shutil.copy(empty_database(), folder)
    return folder


@cache
def empty_database():
    sources = [ROOT / "uv.lock", *ROOT.glob("[!.]*/**/migrations/*.py")]
    return _made("database", sources, _MIGRATE) / "ddz.sqlite3"


@cache
def _static_files():
    sources = [ROOT / "uv.lock", *ROOT.glob("static/**/*"), *ROOT.glob("ddz_site/locale/*/*.po")]
    sources.append(ROOT / "ddz_site/serving/joining.py")
    return _made("static", sources, "from ddz_site.serving import static_files as s; s.collect()")


_DATABASE = shutil.ignore_patterns("ddz.sqlite3*")


def _made(name, sources, script) -> Path:
    """Return the data folder that a script leaves, running it only if the sources have changed."""
    stamps = str([(path, path.stat().st_mtime_ns) for path in sorted(sources)])
    folder = _KEPT / f"{name}-{hashlib.sha256(stamps.encode()).hexdigest()[:12]}"
    _KEPT.mkdir(parents=True, exist_ok=True)
    with FileLock(_KEPT / f"{name}.lock"):
        if not folder.exists():
            for old in _KEPT.glob(f"{name}-*"):
                shutil.rmtree(old)
            draft = _KEPT / f"{name}-draft"
            done = Site(draft).ddz("shell", "-v0", "-c", script)
            assert done.returncode == 0, done.stderr
            draft.rename(folder)
    return folder
