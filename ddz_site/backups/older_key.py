"""Before 0.3.0 a site's secret key was in a file, and a backup had it in a table of its own.

The upgrade needs it once, to keep registered players logged in and login links good.
"""

import sqlite3
from contextlib import closing
from pathlib import Path


def add_older_key(copy: Path, folder: Path) -> None:
    """Put the folder's `secret_key` into a copy of a database that does not yet hold its key."""
    file = folder / "secret_key"
    with closing(sqlite3.connect(copy)) as link, link:
        tables = {name for (name,) in link.execute("SELECT name FROM sqlite_master")}
        if file.is_file() and tables.isdisjoint({"accounts_siteidentity", "ddz_backup"}):
            link.execute("CREATE TABLE ddz_backup (secret_key)")
            link.execute("INSERT INTO ddz_backup VALUES (?)", [file.read_text().strip()])
