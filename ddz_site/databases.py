"""Turns DATABASE_URL into the database settings that the site's guarantees rest on."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE_OPTIONS = {
    # A deferred transaction that starts to write fails at once, instead of waiting its turn.
    "transaction_mode": "IMMEDIATE",
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    "timeout": 20,
}


def database_settings(url: str, data_dir: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(data_dir / "ddz.sqlite3"),
            "OPTIONS": SQLITE_OPTIONS,
        }
    scheme = url.partition("://")[0]
    if scheme not in {"postgres", "postgresql", "sqlite"}:
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql:// or sqlite://")
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError as error:
        # The parser's own message may quote the password.
        raise ImproperlyConfigured(
            "DATABASE_URL is malformed; write postgresql://USER:PASSWORD@HOST:PORT/NAME"
        ) from error
    if scheme == "sqlite":
        return database | {"OPTIONS": SQLITE_OPTIONS}
    options = {"connect_timeout": 5, "pool": {"min_size": 2, "max_size": 20, "timeout": 5}}
    return database | {"OPTIONS": options | database.get("OPTIONS", {}), "CONN_HEALTH_CHECKS": True}
