import json
import sys
from contextlib import nullcontext
from gettext import gettext as _
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from tqdm import tqdm

from ddz_site import upgrading
from ddz_site.management.commands.audit import NOT_UPGRADED
from game.hands.export import public_records

NO_SITE = _("There is no site at %(file)s. Check DDZ_DATA_DIR or DATABASE_URL.")


class Command(BaseCommand):
    help = "Write the finished public hands as records, one a line, with no names."
    requires_system_checks: list[str] = []  # some would create the database that is missing

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a new file; - is standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        name = connection.settings_dict["NAME"]
        is_missing = connection.vendor == "sqlite" and not Path(name).exists()
        if is_missing or not connection.introspection.table_names():
            raise CommandError(NO_SITE % {"file": name})
        if upgrading.is_due():
            raise CommandError(NOT_UPGRADED)
        count = 0
        try:
            target: Any = nullcontext(self.stdout)
            with target if file == "-" else Path(file).expanduser().open("x") as lines:
                # `disable=None` shows it only on a terminal.
                for record in tqdm(public_records(), file=sys.stderr, disable=None, leave=False):
                    lines.write(f"{json.dumps(record.as_dict())}\n")
                    count += 1
        except OSError as fault:
            raise CommandError(f"Cannot write {file}: {fault.strerror}.") from None
        if file != "-":
            self.stdout.write(f"Wrote {count:,} {'hand' if count == 1 else 'hands'} to {file}.")
