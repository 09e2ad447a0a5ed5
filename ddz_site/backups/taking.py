import os
import sqlite3
import tempfile
from contextlib import closing
from gettext import gettext as _
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from ddz_site.backups.older_key import add_older_key


def take(target: Path) -> None:
    """Copy one moment of the site, without holding up its writers."""
    if connection.vendor != "sqlite":
        raise ImproperlyConfigured(_("this site is on PostgreSQL; back it up with pg_dump"))
    database = Path(connection.settings_dict["NAME"])
    if not database.exists():
        problem = _("there is no site at %(file)s to back up; check DDZ_DATA_DIR")
        raise ImproperlyConfigured(problem % {"file": database})
    if os.path.lexists(target):
        raise ImproperlyConfigured(_("%(file)s exists; choose a new name") % {"file": target})
    try:
        # Made aside, so that a file with this name is always a whole backup.
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".ddz-backup-") as folder:
            draft = Path(folder) / "draft"
            copy_database(database, draft)
            add_older_key(draft, settings.DATA_DIR)
            target.touch(exist_ok=False)  # in case another backup has taken the name meanwhile
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        details = {"file": target, "reason": getattr(error, "strerror", error)}
        raise ImproperlyConfigured(_("cannot back up to %(file)s: %(reason)s") % details) from None


def copy_database(source: Path, target: Path) -> None:
    """The copy is checked, stands alone in one file, and can be read by its owner alone."""
    target.touch(mode=0o600)
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)  # in one step, and so in one read transaction
        copy.execute("PRAGMA journal_mode=DELETE")
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
