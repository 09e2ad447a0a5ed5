"""What operators do to events and tournaments."""

from datetime import datetime

import msgspec
from django.db import transaction

from game.realtime.clock import as_datetime
from game.tables.models import TableRow
from game.tables.play import interventions
from game.tables.state.changing import Tables
from game.tournaments.lifecycle import closing, entries, scoring, timetable
from game.tournaments.models import Event, Tournament


@transaction.atomic
def cancel(tables: Tables, tournament_id: int) -> bool:
    """Stop its hands and refund everyone. False if it had ended already."""
    tournament = Tournament.locked(tournament_id)
    if tournament.status not in Tournament.LIVE:
        return False
    table_ids = scoring.unscored(tournament).values("table_id")
    playing = TableRow.objects.filter(pk__in=table_ids, closed_ms=None).order_by("pk")
    for row in playing.select_for_update(no_key=True):
        hand = interventions.running_hand(row.pk)
        interventions.void(tables, row.pk, hand.slug if hand else "")
    scoring.score_tables(tables, tournament)
    closing.call_off(tournament, Tournament.Status.CANCELLED, as_datetime(tables.now_ms()))
    return True


@transaction.atomic
def apply_edit(event: Event, now: datetime, *, is_retimed: bool) -> bool:
    """Bring the open tournament into line. False if people have signed up to its old terms."""
    is_open = event.tournaments.filter(status=Tournament.Status.OPEN)
    tournament = is_open.select_for_update(no_key=True).first()
    if tournament is None:
        timetable.open_next(event, now)
        return True
    scheduled_at = timetable.next_time(event, now) if is_retimed else tournament.scheduled_at
    has_no_time = is_retimed and scheduled_at is None and event.start != Event.Start.WHEN_FULL
    if not event.is_offered or has_no_time:
        if not tournament.entries.exists():
            tournament.scheduled_at = None  # which leaves the time free, should it be offered again
        closing.call_off(tournament, Tournament.Status.CANCELLED, now)
        return True
    terms = event.terms()
    if not tournament.field().exists():
        tournament.stored_terms = msgspec.json.encode(terms).decode()
    if scheduled_at != tournament.scheduled_at:
        tournament.scheduled_at = tournament.due_at = scheduled_at
    tournament.save()
    entries.forget_stale_check_ins(tournament, now)
    entries.reset_countdown(tournament, now)
    return tournament.terms == terms
