"""The operators' side of a report: who sees it, and closing it."""

from datetime import datetime

from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refusal
from accounts.starter_set import MODERATORS
from game.reports import erasing
from game.reports.models import Report


def seen_by(operator: Player) -> QuerySet[Report]:
    # Only superusers read a report about an operator, as only they could act on it.
    if operator.is_superuser:
        return Report.objects.all()
    return Report.objects.filter(accused__is_staff=False, accused__is_superuser=False)


def waiting_for(operator: Player) -> QuerySet[Report]:
    return seen_by(operator).filter(status=Report.Status.WAITING)


@transaction.atomic
def close(
    report: Report, status: Report.Status, operator: Player, now: datetime, measure: str = ""
) -> None:
    """Close a report. Call it in the measure's transaction, so that only one operator takes any."""
    waiting = Report.objects.filter(pk=report.pk, closed_at=None)
    if not waiting.update(status=status, closed_by=operator, closed_at=now):
        raise Refusal(_("This report has already been closed."))
    erasing.drop_words_of_the_deleted(report)
    message = " · ".join(filter(None, (str(status.label), measure)))
    LogEntry.objects.log_actions(operator.pk, [report], CHANGE, message, single_object=True)


def let_moderators_handle() -> None:
    """Give moderators the reports' permissions, unless the site has put people in the group."""
    create_permissions(apps.get_app_config("reports"), verbosity=0)
    if group := Group.objects.filter(name=MODERATORS, user=None).first():
        group.permissions.add(*Permission.objects.filter(content_type__app_label="reports"))
