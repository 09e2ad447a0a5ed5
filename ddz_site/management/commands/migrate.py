from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from ddz_site import preparation, upgrading


class Command(migrate.Command):
    """Migrates under a lock, so that of processes that start together only the first has work."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        with (
            preparation.using_database(),
            preparation.migration_lock(),
            nullcontext() if only_looks else upgrading.safely(self._say),
        ):
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action == "apply_success" and connection.vendor == "postgresql":
            # The migrations share a transaction, and no table with checks pending can be altered.
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
