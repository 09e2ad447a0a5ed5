"""Upgrades a site whole or not at all, after a backup, and refuses one that is newer."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from gettext import gettext as _

from django.core.exceptions import ImproperlyConfigured
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Max
from django.utils import timezone

from ddz_site import __version__
from ddz_site.backups import kept
from game.realtime import clock
from game.realtime.heartbeat import STALLED_AFTER_MS, is_silent
from game.realtime.models import Process


def check_that_it_is_not_newer() -> None:
    _migrations()


def is_due() -> bool:
    """Say whether the database holds a site that an older version has written."""
    applied, pending = _migrations()
    return bool(applied and pending)


@contextmanager
def safely(say: Callable[[str], None]) -> Iterator[None]:
    """Surround Django's migrating. Call it with the lock on migrations."""
    applied, pending = _migrations()
    if not pending:
        yield
        return
    if applied:
        _check_that_it_has_stopped()
        say(_take_a_copy())
    # Django records a migration only after committing it, so a kill between the two would leave
    # a site that never starts again. SQLite alters tables only with its foreign keys off, and
    # cannot switch them inside a transaction; Django checks them after each migration.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _migrations() -> tuple[int, int]:
    """Count those that are applied and those that are pending. Refuse any that we do not know."""
    loader = MigrationLoader(connection)
    applied, known = loader.applied_migrations.keys(), loader.disk_migrations.keys()
    if applied - known:
        problem = _(
            "this site's database was written by a newer version than %(version)s; install that"
            " version again, or restore the backup from before the upgrade into a new site"
        )
        raise ImproperlyConfigured(problem % {"version": __version__})
    return len(applied), len(known - applied)


def _check_that_it_has_stopped() -> None:
    """Refuse to change the tables under a process of the older version."""
    if Process._meta.db_table not in connection.introspection.table_names():
        return
    heard = Process.objects.exclude(is_silent(clock.now_ms()))
    if last_ms := heard.aggregate(last=Max("beat_ms"))["last"]:
        time.sleep(STALLED_AFTER_MS / 1000)  # it may have been killed a moment ago
        if Process.objects.filter(beat_ms__range=(last_ms + 1, clock.now_ms())).exists():
            raise ImproperlyConfigured(
                _("an older version is still running on this site; stop it before upgrading")
            )


def _take_a_copy() -> str:
    """Back the site up, and return the line that tells the host what is happening."""
    if connection.vendor != "sqlite":
        line = _("Upgrading the site to %(version)s. On PostgreSQL it takes no backup first.")
        return line % {"version": __version__}
    try:
        copy = kept.add_before_upgrade(timezone.now())
    except ImproperlyConfigured as fault:
        problem = _("the site was not upgraded, since that needs a backup first; %(reason)s")
        raise ImproperlyConfigured(problem % {"reason": fault}) from None
    line = _("Upgrading the site to %(version)s. A backup from before is in %(file)s")
    return line % {"version": __version__, "file": copy}
