from gettext import gettext as _
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ddz_site.backups.taking import take


class Command(BaseCommand):
    help = "Copy a SQLite site, running or not, to a new file."
    requires_system_checks: list[str] = []  # some would create the database that is missing

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        take(file)
        done = _("Saved %(file)s. Keep it private: it holds sessions and the site's secret key.")
        self.stdout.write(done % {"file": file})
