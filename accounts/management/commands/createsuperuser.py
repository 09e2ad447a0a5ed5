from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command
from django.db import connection

from accounts.models import Player


class Command(createsuperuser.Command):
    """Django's command, which here also works before the site has first been served."""

    help = "Make an operator who may do everything in the admin."

    def execute(self, *args: Any, **options: Any) -> Any:
        if Player._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        return super().execute(*args, **options)
