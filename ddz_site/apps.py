from typing import Any

from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from ddz_site.config import file_modes


class SiteConfig(AppConfig):
    name = "ddz_site"

    def ready(self) -> None:
        from game import wiring

        wiring.install()
        connection_created.connect(_check_the_database)


def _check_the_database(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Check the database at a process's first connection, which no command can get round."""
    from ddz_site import upgrading

    if connection.alias != DEFAULT_DB_ALIAS:
        return
    file_modes.keep_the_site_private(connection)
    try:
        upgrading.check_that_it_is_not_newer()
    except Exception:
        connection.close()  # so that whoever tries again is checked again
        raise
    connection_created.disconnect(_check_the_database)
