import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from gettext import gettext as _
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from accounts.models import Player
from ddz_site import preparation
from ddz_site.backups.taking import add_older_key, copy_database
from game.realtime.heartbeat import DEAD_AFTER_MS
from game.realtime.models import Process
from game.tables.play import shuffling
from game.tables.runtime.process import tables


def restore(backup: Path) -> None:
    """Put a backup into a new site, on either database, whole or not at all."""
    with _working_copy(backup) as source:
        shuffling.forget_seeds(source.alias)
        if connection.vendor != "sqlite":  # there, the backup brings its own tables
            preparation.migrate()
        with preparation.using_database(), preparation.migration_lock():
            _check_that_the_site_is_new()
            if connection.vendor == "sqlite":
                source.connection.backup(connection.connection)
            else:
                _copy_to_postgresql(source)
    preparation.migrate()  # adds the permissions and defaults that are newer than the backup


@contextmanager
def _working_copy(backup: Path) -> Iterator[BaseDatabaseWrapper]:
    """Make a copy with today's schema. The backup itself is only read."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        path = Path(folder) / "restoring.sqlite3"
        try:
            copy_database(backup, path)
            add_older_key(path, backup.parent)
        except (OSError, sqlite3.Error) as error:
            problem = _("cannot read %(file)s: %(reason)s") % {"file": backup, "reason": error}
            raise ImproperlyConfigured(problem) from None
        described = connections.configure_settings({"default": {"NAME": str(path)}})["default"]
        source = connections["backup"] = DatabaseWrapper(described, "backup")
        try:
            _bring_up_to_date(source, backup)
            yield source
        finally:
            source.close()
            del connections["backup"]


def _bring_up_to_date(source: BaseDatabaseWrapper, backup: Path) -> None:
    if Player._meta.db_table not in source.introspection.table_names():
        raise ImproperlyConfigured(_("%(file)s is not a backup of a site") % {"file": backup})
    executor = MigrationExecutor(source)
    if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
        problem = _("%(file)s was made by a newer version; upgrade first")
        raise ImproperlyConfigured(problem % {"file": backup})
    executor.migrate(executor.loader.graph.leaf_nodes())


def _check_that_the_site_is_new() -> None:
    tables_there = connection.introspection.table_names()
    if Player._meta.db_table in tables_there and Player.objects.exists():
        raise ImproperlyConfigured(
            _("this site already has players; restore into a new data folder or database")
        )
    running = Process.objects.filter(beat_ms__gt=tables.now_ms() - DEAD_AFTER_MS)
    if Process._meta.db_table in tables_there and running.exists():
        raise ImproperlyConfigured(_("this site is running; stop it first"))


def _copy_to_postgresql(source: BaseDatabaseWrapper) -> None:
    """Copy every row, ids included, in place of the defaults that migrating has just installed."""
    every_model = apps.get_models(include_auto_created=True)
    models = [model for model in every_model if model._meta.managed and not model._meta.proxy]
    target = connections["default"]  # going through `connection` for every cell is slow
    quote = connection.ops.quote_name
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("TRUNCATE " + ", ".join(quote(model._meta.db_table) for model in models))
        for model in models:  # in any order: foreign keys are checked at the commit
            fields = [each for each in model._meta.local_fields if each.column]
            columns = ", ".join(quote(str(each.column)) for each in fields)
            rows = model._base_manager.using(source.alias).order_by()
            statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
            with connection.wrap_database_errors, cursor.copy(statement) as copy:
                for row in rows.values_list(*(each.attname for each in fields)).iterator():
                    cells = zip(fields, row, strict=True)
                    copy.write_row([each.get_db_prep_save(cell, target) for each, cell in cells])
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
