from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from ddz_site import preparation
from game import audit


class Command(BaseCommand):
    help = "Check the coins, hands and statistics. Safe on a running site; changes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        count = 0
        try:
            for finding in audit.findings():
                self.stdout.write(finding)
                count += 1
        except DatabaseError as error:
            cause = preparation.database_fault(error)
            raise CommandError(f"Cannot read the site's database: {cause}", returncode=2) from error
        if count:
            raise CommandError(f"The audit found {count} {'fault' if count == 1 else 'faults'}.")
        self.stdout.write("The audit found nothing wrong.")
