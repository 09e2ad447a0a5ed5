"""Default rows that a new site starts with, and that its operators then own."""

from collections.abc import Callable
from typing import Any

from django.apps import AppConfig
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate

from accounts.models import ShippedDefault


def ship(app_config: AppConfig, name: str, install: Callable[[], object]) -> None:
    """Have `install` run once per database, after migrating. Call it from AppConfig.ready().

    The app must have models, or Django sends it no signal.
    """
    marker = f"{app_config.label}.{name}"

    def install_once(**signal: Any) -> None:
        # `install` uses today's models, which a half-migrated database does not match.
        # A flush sends no plan, and leaves the schema as it was.
        if "plan" in signal and not is_fully_migrated():
            return
        with transaction.atomic():
            _, is_first = ShippedDefault.objects.get_or_create(name=marker)
            if is_first:
                install()

    post_migrate.connect(install_once, sender=app_config, weak=False, dispatch_uid=marker)


def is_fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
