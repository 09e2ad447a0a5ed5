"""Turns DATABASE_URL into the database settings that the site's guarantees rest on."""

import warnings
from contextlib import suppress
from gettext import gettext as _
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

PAGES_AT_ONCE = 8
# Each of the hub's threads keeps a connection, and each page in progress borrows one, as does
# the thread that reads sockets' sessions.
POOL_SIZE = 13 + PAGES_AT_ONCE

SQLITE_OPTIONS = {
    # A deferred transaction that starts to write fails at once, instead of waiting its turn.
    "transaction_mode": "IMMEDIATE",
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    "timeout": 20,
}
# A server that vanishes closes nothing, and TCP by itself would wait for it for hours. One that is
# only slow still answers these.
GIVE_UP_AFTER_10_S = {
    "keepalives": 1,
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


def database_settings(url: str, data_dir: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(data_dir / "ddz.sqlite3"),
            "OPTIONS": SQLITE_OPTIONS,
        }
    database = _parse(url)
    if url.startswith("sqlite"):
        return database | {"OPTIONS": SQLITE_OPTIONS}
    # Left alone, the pool backs off from a database that is down for as long again.
    pool = {"min_size": 2, "max_size": POOL_SIZE, "timeout": 5, "reconnect_timeout": 1}
    options = {"connect_timeout": 5, "pool": pool, **GIVE_UP_AFTER_10_S}
    return database | {
        "ENGINE": "ddz_site.config.postgresql",
        "OPTIONS": options | database.get("OPTIONS", {}),
        "CONN_HEALTH_CHECKS": True,
    }


def _parse(url: str) -> dict[str, Any]:
    # The parser's own errors and warnings may quote the password.
    with suppress(ValueError, Warning), warnings.catch_warnings(action="error"):
        # An unescaped / ? or # in a password would pass the rest of it off as something else.
        parts = urlsplit(url)
        is_whole = parts.scheme == "sqlite" or "@" not in parts.path + parts.query + parts.fragment
        if is_whole and parts.scheme in {"postgres", "postgresql", "sqlite"}:
            database: dict[str, Any] = environ.Env.db_url_config(url)
            if database.get("NAME") not in (None, "", ":memory:"):
                return database
    raise ImproperlyConfigured(
        _("DATABASE_URL is malformed; write postgresql://USER:PASSWORD@HOST:PORT/NAME")
    )
