"""Whether the site is closed for maintenance. game.tables.admin.maintenance tells the tables."""

from datetime import datetime

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.club import door
from accounts.club.models import Maintenance
from accounts.models import Player
from accounts.refusals import Refusal


class Closed(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The site is closed for maintenance, so no new game can start yet."))


def is_on() -> bool:
    return Maintenance.current().maintenance_since is not None


def refuse_new_games(request: HttpRequest) -> None:
    """Refuse before a visitor is made a guest for nothing. `Tables.create` makes sure."""
    if door.visit_of(request).site.maintenance_since:
        raise Closed


@transaction.atomic
def begin(note: str, operator: Player, now: datetime) -> None:
    """Close the site. If it is closed already, only the note changes."""
    site = _locked()
    if not site.maintenance_since or note != site.maintenance_note:
        site.maintenance_since, site.maintenance_note = site.maintenance_since or now, note
        _save(site, operator, f"{_('Closed for maintenance.')} {note}".strip())


@transaction.atomic
def end(operator: Player) -> None:
    site = _locked()
    if site.maintenance_since:
        site.maintenance_since, site.maintenance_note = None, ""
        _save(site, operator, _("The site is open again."))


def _locked() -> Maintenance:
    return Maintenance.objects.select_for_update().get_or_create(pk=1)[0]


def _save(site: Maintenance, operator: Player, deed: str) -> None:
    site.save(update_fields=["maintenance_since", "maintenance_note"])
    LogEntry.objects.log_actions(operator.pk, [site], CHANGE, deed)
