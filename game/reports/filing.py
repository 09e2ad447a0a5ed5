"""Making a report, and removing reports in their time."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.coins import ledger
from accounts.refusals import Refusal
from game.realtime.clock import as_datetime
from game.reports.evidence import Evidence, talk_now
from game.reports.models import Report, ReportedLine

MOST_IN_A_DAY = 10
KEPT_WHEN_CLOSED = timedelta(days=90)


def file(
    reporter_id: int, accused_id: int, kind: str, note: str, evidence: Evidence, now: datetime
) -> Report:
    """Store a report. The same report again only adds what has been said since."""
    talk = evidence.talk + talk_now(reporter_id, evidence.table_id)
    with transaction.atomic():
        # The locks settle two forms sent at once, and a deletion of any account that is named.
        players = ledger.lock_players({reporter_id, accused_id, *(line.player_id for line in talk)})
        if not (players[reporter_id].is_active and players[accused_id].is_active):
            raise Refusal(_("That account has been deleted."))
        facts = {
            "accused": players[accused_id],
            "kind": kind,
            "note": note,
            "hand_id": evidence.hand_id,
            "table_id": evidence.table_id,
        }
        own = players[reporter_id].reports_made
        report = own.filter(status=Report.Status.WAITING, **facts).first()
        if report is None:
            if own.filter(created_at__gt=now - timedelta(days=1)).count() >= MOST_IN_A_DAY:
                text = _("You can make %(count)d reports in a day. Please try again tomorrow.")
                raise Refusal(text % {"count": MOST_IN_A_DAY})
            report = own.create(nickname=players[accused_id].nickname, created_at=now, **facts)
        lines = [
            ReportedLine(
                report=report,
                number=line.number,
                said_at=as_datetime(line.at_ms),
                speaker_id=line.player_id,
                seat=line.seat,
                phrase=line.phrase,
                text=line.text,
                at_seat=line.at_seat,
            )
            for line in talk
            if players[line.player_id].is_active
        ]
        ReportedLine.objects.bulk_create(lines, ignore_conflicts=True)
    return report


def clear_old(now: datetime) -> None:
    Report.objects.filter(closed_at__lte=now - KEPT_WHEN_CLOSED).delete()
