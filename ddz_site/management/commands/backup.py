import os
from gettext import gettext as _
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import timezone

from ddz_site.backups import kept, taking


class Command(BaseCommand):
    help = "Copy a SQLite site, running or not, to a new file."
    requires_system_checks: list[str] = []  # some would create the database that is missing

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "place",
            nargs="?",
            default=f"{kept.folder()}{os.sep}",
            metavar="FILE_OR_FOLDER",
            help="in a folder, the file is named for the time (default %(default)s)",
        )

    def handle(self, *args: Any, place: str, **options: Any) -> None:
        taking.database_file()  # first, so that no folder is made for a site that is not there
        file = Path(place).expanduser()
        if place.endswith(("/", os.sep)) or file.is_dir():
            try:
                file.mkdir(mode=0o700, exist_ok=True)
            except OSError as error:
                raise taking.cannot_back_up(file, error) from None
            file /= f"ddz-{timezone.localtime():%Y-%m-%d-%H%M%S}.sqlite3"
        taking.take(file)
        done = _("Saved %(file)s. Keep it private: it holds sessions and the site's secret key.")
        self.stdout.write(done % {"file": file})
