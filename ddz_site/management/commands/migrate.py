from typing import Any

from django.core.management.commands import migrate

from ddz_site import preparation


class Command(migrate.Command):
    """Processes that start together take turns, and all but the first find nothing to do."""

    def handle(self, *args: Any, **options: Any) -> None:
        with preparation.using_database(), preparation.migration_lock():
            super().handle(*args, **options)
