import sys
from argparse import ArgumentTypeError
from datetime import timedelta
from functools import partial
from gettext import gettext as _
from gettext import ngettext
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError
from django.utils import timezone
from tqdm import tqdm

from ddz_site import preparation, upgrading
from game import audit

MOST_DAYS = 36_500
NOT_UPGRADED = _("An older version wrote this site. Start it once, which upgrades it.")


class Command(BaseCommand):
    help = "Check the coins, hands and statistics. Safe on a running site; changes nothing."
    requires_system_checks: list[str] = []  # they check the code, which CI has done

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days",
            type=_days,
            metavar="N",
            help="leave out the hands and tournaments that are more than N days old",
        )

    def handle(self, *args: Any, days: int | None, **options: Any) -> None:
        since = timezone.now() - timedelta(days=days) if days else None
        count = 0
        # `disable=None` shows it only on a terminal.
        with tqdm(file=sys.stderr, disable=None, leave=False, unit=" rows") as bar:
            try:
                if upgrading.is_due():
                    raise CommandError(NOT_UPGRADED, returncode=2)
                for finding in audit.findings(since, partial(_show, bar)):
                    with bar.external_write_mode():
                        self.stdout.write(finding)
                    count += 1
            except ImproperlyConfigured as error:
                raise CommandError(error, returncode=2) from error
            except DatabaseError as error:
                fault = _("Cannot read the site's database: %(cause)s")
                cause = preparation.database_fault(error)
                raise CommandError(fault % {"cause": cause}, returncode=2) from error
        if count:
            found = ngettext("The audit found %(n)d fault.", "The audit found %(n)d faults.", count)
            raise CommandError(found % {"n": count})
        self.stdout.write(_("The audit found nothing wrong."))
        if since:
            moment = f"{timezone.localtime(since):%Y-%m-%d %H:%M}"
            line = _("It left out the hands and tournaments from before %(moment)s.")
            self.stdout.write(line % {"moment": moment})


def _show(bar: "tqdm[Any]", name: str, done: int, total: int) -> None:
    if bar.disable:
        return
    if bar.desc != name:
        bar.set_description_str(name, refresh=False)
        bar.reset(total)
    bar.update(done - bar.n)


def _days(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MOST_DAYS):
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_DAYS}")
    return int(text)
