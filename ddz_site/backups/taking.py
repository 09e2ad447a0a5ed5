"""Copies the database, checks the copy, and keeps the site whole in its one file."""

import logging
import os
import sqlite3
import tempfile
from contextlib import closing
from gettext import gettext as _
from pathlib import Path
from threading import Event

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

logger = logging.getLogger(__name__)

PAGES_IN_A_STEP = 256  # 1 MB
WAIT_FOR_READERS_S = 3
_NEVER = Event()


def database_file() -> Path:
    """Return the site's SQLite file, or say why there is none."""
    if connection.vendor != "sqlite":
        raise ImproperlyConfigured(_("this site is on PostgreSQL; back it up with pg_dump"))
    database = Path(connection.settings_dict["NAME"])
    if not database.exists():
        problem = _("there is no site at %(file)s to back up; check DDZ_DATA_DIR")
        raise ImproperlyConfigured(problem % {"file": database})
    return database


def take(target: Path, give_up: Event = _NEVER) -> None:
    """Copy one moment of the site to a new file, without holding up its writers."""
    database = database_file()
    _check_that_it_is_new(target)
    try:
        # Made aside, so that a file with this name is always a whole backup.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
            draft = Path(folder) / "draft"
            copy_database(database, draft, give_up)
            add_older_key(draft, settings.DATA_DIR)
            _check_that_it_is_new(target)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise cannot_back_up(target, error) from None


def cannot_back_up(target: Path, error: Exception) -> ImproperlyConfigured:
    details = {"file": target, "reason": getattr(error, "strerror", None) or error}
    return ImproperlyConfigured(_("cannot back up to %(file)s: %(reason)s") % details)


def copy_database(source: Path, target: Path, give_up: Event = _NEVER) -> None:
    """Make a checked copy that stands alone in one file, and that only its owner can read."""
    target.touch(mode=0o600)
    with (
        target.open("rb+") as file,
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):

        def after_a_step(*progress: int) -> None:
            if give_up.is_set():
                raise sqlite3.OperationalError("interrupted")
            # A move's commit would otherwise wait on the disk behind the whole copy.
            os.fsync(file.fileno())

        # Without one read transaction around its steps, each commit would start the copy again.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        original.backup(copy, pages=PAGES_IN_A_STEP, progress=after_a_step)
        original.rollback()
        copy.execute("PRAGMA journal_mode=DELETE")
        copy.set_progress_handler(give_up.is_set, 1_000_000)
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))


def add_older_key(copy: Path, folder: Path) -> None:
    """Put the folder's `secret_key` into a copy of a database that does not yet hold its key.

    Before 0.3.0 the key was in that file, and a backup had it in a table of its own. The upgrade
    needs it once, to keep registered players logged in and login links good.
    """
    file = folder / "secret_key"
    with closing(sqlite3.connect(copy)) as link, link:
        tables = {name for (name,) in link.execute("SELECT name FROM sqlite_master")}
        if file.is_file() and tables.isdisjoint({"accounts_siteidentity", "ddz_backup"}):
            link.execute("CREATE TABLE ddz_backup (secret_key)")
            link.execute("INSERT INTO ddz_backup VALUES (?)", [file.read_text().strip()])


def gather_into_one_file() -> None:
    """Move all that is still in the -wal file into the database, which people copy by itself."""
    if connection.vendor != "sqlite":
        return
    database = connection.settings_dict["NAME"]
    try:
        with closing(sqlite3.connect(database, timeout=WAIT_FOR_READERS_S)) as link:
            _is_busy, pages, moved = link.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        reason = _("another program is using it") if moved < pages else ""
    except sqlite3.Error as error:
        reason = str(error)
    if reason:
        warning = _("Part of the site is still in %(file)s-wal (%(reason)s). Keep that file too.")
        logger.warning(warning, {"file": database, "reason": reason})


def _check_that_it_is_new(target: Path) -> None:
    if os.path.lexists(target):
        raise ImproperlyConfigured(_("%(file)s exists; choose a new name") % {"file": target})
