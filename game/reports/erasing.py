"""What becomes of reports when an account is deleted. Open ones keep their evidence."""

import re

from django.db.models import Q

from accounts import nicknames
from accounts.auth.deletion import Eraser
from game.reports.models import Report, ReportedLine


def erase(player_id: int) -> None:
    """Remove the closed reports about a deleted player, and take the name out of the open ones."""
    spoken_in = ReportedLine.objects.filter(speaker=player_id).values("report")
    involved = Q(accused=player_id) | Q(reporter=player_id) | Q(pk__in=spoken_in)
    # Locked, or one that is being closed at this moment would keep the player's words.
    for report in Report.objects.filter(involved).order_by("pk").select_for_update():
        if report.accused_id != player_id:
            if report.closed_at:
                drop_words_of_the_deleted(report)
        elif report.closed_at:
            report.delete()
        elif report.nickname:
            _take_out_name(report)


def drop_words_of_the_deleted(report: Report) -> None:
    """Remove from a closed report what deleted accounts said or wrote."""
    report.lines.filter(speaker__deleted_at__isnull=False).delete()
    Report.objects.filter(pk=report.pk, reporter__deleted_at__isnull=False).update(note="")


def _take_out_name(report: Report) -> None:
    """Put the account's number for its nickname, wherever the note or the talk has it."""
    # The bounds keep “Li” from being found in “like”. Chinese has no spaces to go by.
    name = re.compile(rf"(?<![a-z]){re.escape(report.nickname)}(?![a-z])", re.IGNORECASE)
    number = f"{nicknames.RETIRED_PREFIX}{report.accused_id}"
    for line in report.lines.all():
        if name.search(line.text):
            line.text = name.sub(number, line.text)
            line.save(update_fields=["text"])
    report.note, report.nickname = name.sub(number, report.note)[: Report.LONGEST_NOTE], ""
    report.save(update_fields=["note", "nickname"])


ERASER = Eraser(erase)
