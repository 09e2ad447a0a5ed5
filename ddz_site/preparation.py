"""Gets the database ready, and says in one line why a server cannot be used."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from gettext import gettext as _
from itertools import count
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from filelock import FileLock

from ddz_site.monitoring import redis_fault

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"ddz")
_TRY_TO_LOCK = "SELECT pg_try_advisory_xact_lock(%s)"
_TRY_EVERY_S, _TRIES_IN_SILENCE = 0.1, 300


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Hold the lock on migrations. It dies with its holder, so a crash leaves nothing behind."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
    else:
        with closing(_connect_without_pool()) as holder, connection.wrap_database_errors:
            for tries in count(1):
                # A pooler would keep a session's lock after we had gone, so it is a transaction's.
                # Those who wait hold no transaction, which would use up the pooler's sessions.
                with holder.transaction():
                    if holder.execute(_TRY_TO_LOCK, [_ADVISORY_LOCK]).fetchone()[0]:
                        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                        yield
                        return
                if tries == _TRIES_IN_SILENCE:
                    logger.warning(_("Waiting for another process to migrate the database."))
                time.sleep(_TRY_EVERY_S)


@contextmanager
def using_database() -> Iterator[None]:
    try:
        yield
    except (Error, sqlite3.Error, OSError) as error:
        raise unusable_database(error) from None


def unusable_database(error: Exception) -> ImproperlyConfigured:
    place = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "DATABASE_URL"
    details = {"place": place, "reason": database_fault(error)}
    return ImproperlyConfigured(_("cannot use the database at %(place)s: %(reason)s") % details)


def database_fault(error: Exception) -> str:
    """Name the cause in a line. The pool says only that it gave up, so the server is asked why."""
    if connection.vendor == "postgresql":
        try:
            _connect_without_pool().close()
        except Error as cause:
            error = cause
    return _reason(error, connection.settings_dict.get("PASSWORD"))


def check_redis() -> None:
    if fault := redis_fault():
        from redis.connection import parse_url

        reason = _reason(fault, parse_url(settings.REDIS_URL).get("password"))
        raise ImproperlyConfigured(
            _("cannot use Redis at REDIS_URL: %(reason)s") % {"reason": reason}
        )


def _connect_without_pool() -> Any:
    # The pool would hide the reason for a failure behind its own time-out.
    import psycopg

    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def _reason(error: Exception, password: str | None) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return first_line.replace(password, "***") if password else first_line
