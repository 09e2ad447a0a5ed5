"""During maintenance no tournament and no round starts. One that waits has no `due_at`."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from accounts.club import maintenance
from game.realtime.clock import as_datetime
from game.tables.state.changing import Tables
from game.tournaments.lifecycle import entries, timetable
from game.tournaments.models import Entry, Tournament

_IS_HELD_BACK = Q(due_at=None) & (
    Q(status=Tournament.Status.RUNNING)
    | Q(status=Tournament.Status.OPEN, scheduled_at__isnull=False)
)


def hold_back(tournament: Tournament, now: datetime) -> None:
    """The caller has locked it, and it is due.

    Those who signed up to play at once may be gone by the end, so they get their fees back.
    """
    if tournament.status == Tournament.Status.OPEN and not tournament.scheduled_at:
        for entry in tournament.field().order_by("player"):
            entries.strike_off(entry, Entry.Withdrawal.MAINTENANCE, now)
    tournament.due_at = None
    tournament.save(update_fields=["due_at"])


def release_all(tables: Tables) -> None:
    """People get as long to come back as after an outage."""
    held_back = Tournament.objects.filter(_IS_HELD_BACK)
    if not held_back.exists() or maintenance.is_on():
        return
    now = as_datetime(tables.now_ms())
    with transaction.atomic():
        for tournament in held_back.order_by("pk").select_for_update(no_key=True):
            if tournament.status == Tournament.Status.OPEN:
                tournament.due_at = tournament.scheduled_at
                tournament.due_at = timetable.start_after_outage(tournament, now, now)
            else:
                tournament.due_at = now + timetable.TIME_TO_RETURN
            tournament.save(update_fields=["due_at"])
