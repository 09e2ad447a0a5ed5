"""The backups that the site takes by itself, and keeps in `backups` in the data folder.

A file's name says what it is and when it was taken. Files with other names are left alone.
"""

import shutil
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from gettext import gettext as _
from glob import escape
from pathlib import Path
from threading import Event
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from ddz_site.backups import taking

DAYS_KEPT, MONTHS_KEPT, UPGRADES_KEPT = 7, 6, 3
LEAST_SPARE_BYTES = 200 * 2**20
DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
_STAMP = "%Y-%m-%d-%H%M%S%z"  # with its offset, since the site's time zone may change


class Backup(NamedTuple):
    taken_at: datetime
    path: Path


class NoRoom(ImproperlyConfigured):
    pass


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def dailies(now: datetime) -> list[Backup]:
    """List them, oldest first, without any that a wrong clock has dated in the future."""
    return [backup for backup in _listed(DAILY) if backup.taken_at <= now]


def has_todays(now: datetime) -> bool:
    return any(_day(backup) == timezone.localdate(now) for backup in _listed(DAILY))


def add_daily(now: datetime, give_up: Event, *, even_if_taken: bool = False) -> None:
    """Take the day's backup, unless another process has, and thin the older ones."""
    with _turn():
        target = _path(DAILY, now)
        if target.exists() or (has_todays(now) and not even_if_taken):
            return
        size = _site_bytes()
        _make_room(size + max(size, LEAST_SPARE_BYTES), now)
        taking.take(target, give_up)
        every = dailies(now)
        days = _first_of_each(every, _day)[-DAYS_KEPT:]
        months = _first_of_each(every, lambda backup: _day(backup).replace(day=1))[-MONTHS_KEPT:]
        _delete({*every} - {*days, *months, every[-1]})


def add_before_upgrade(now: datetime) -> Path:
    with _turn():
        target = _path(BEFORE_UPGRADE, now)
        if not target.exists():
            _make_room(2 * _site_bytes(), now)  # the upgrade may rewrite every table
            taking.take(target)
        # One for each version, or an upgrade that is tried many times would push out the others.
        earlier = [each for each in _listed(BEFORE_UPGRADE)[::-1] if each.path != target]
        every = [Backup(now, target), *earlier]
        _delete({*every} - {*_first_of_each(every, _migration_count)[:UPGRADES_KEPT]})
        return target


@contextmanager
def _turn() -> Iterator[None]:
    """Let one process at a time work in the folder, after clearing what a killed one left."""
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder() / ".lock"):
            for kind in (DAILY, BEFORE_UPGRADE):
                for draft in folder().glob(f".{escape(_prefix(kind))}*"):
                    shutil.rmtree(draft, ignore_errors=True)
            yield
    except OSError as error:
        raise taking.cannot_back_up(folder(), error) from None


def _make_room(needed: int, now: datetime) -> None:
    """Give up the oldest daily backups, but never the latest, and none in vain."""
    lacking, given_up = needed - shutil.disk_usage(folder()).free, set()
    for backup in dailies(now)[:-1]:
        if lacking > 0:
            lacking -= backup.path.stat().st_size
            given_up.add(backup)
    if lacking > 0:
        problem = _("cannot back up to %(folder)s: free %(size)d MB more on its disk")
        raise NoRoom(problem % {"folder": folder(), "size": lacking // 2**20 + 1})
    _delete(given_up)


def _site_bytes() -> int:
    database = taking.database_file()
    size = database.stat().st_size
    with suppress(FileNotFoundError):
        size += Path(f"{database}-wal").stat().st_size
    return size


def _listed(kind: str) -> list[Backup]:
    found, prefix = [], _prefix(kind)
    for path in folder().glob(f"{escape(prefix)}*.sqlite3"):
        with suppress(ValueError):
            stamp = path.stem.removeprefix(prefix)
            found.append(Backup(datetime.strptime(stamp, _STAMP), path))  # noqa: DTZ007
    return sorted(found)


def _path(kind: str, now: datetime) -> Path:
    return folder() / f"{_prefix(kind)}{timezone.localtime(now):{_STAMP}}.sqlite3"


def _prefix(kind: str) -> str:
    return f"{Path(connection.settings_dict['NAME']).stem}-{kind}-"


def _day(backup: Backup) -> date:
    return timezone.localdate(backup.taken_at)


def _migration_count(backup: Backup) -> Hashable:
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{backup.path.as_uri()}?mode=ro", uri=True)) as link,
    ):
        return int(link.execute("SELECT count(*) FROM django_migrations").fetchone()[0])
    return None


def _first_of_each(backups: list[Backup], group: Callable[[Backup], Hashable]) -> list[Backup]:
    firsts: dict[Hashable, Backup] = {}
    for backup in backups:
        firsts.setdefault(group(backup), backup)
    return list(firsts.values())


def _delete(backups: set[Backup]) -> None:
    for backup in backups:
        with suppress(PermissionError):  # Windows keeps a file that is being downloaded
            backup.path.unlink(missing_ok=True)
