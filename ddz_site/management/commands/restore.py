from gettext import gettext as _
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ddz_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Put a backup into a new site, on SQLite or on PostgreSQL."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write(_("Restored %(file)s. Check it with: ddz audit") % {"file": file})
