"""Moves tournaments on. Any process may: each step is one transaction, under the row's lock."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from accounts.club import maintenance
from game.realtime.workers import OUTAGE
from game.tables.state.changing import Tables
from game.tournaments.lifecycle import entries, rounds, scoring, starting, timetable
from game.tournaments.models import Entry, Tournament

logger = logging.getLogger(__name__)
FAILURE_PUT_OFF = timedelta(seconds=10)
_HAS_A_SET_TIME = Q(status=Tournament.Status.OPEN, scheduled_at__isnull=False)


def advance_all(tables: Tables) -> None:
    now = tables.now()
    due = Tournament.objects.filter(due_at__lte=now).exclude(is_paused=True, is_in_break=True)
    for tournament in due.order_by("due_at", "pk"):
        try:
            was_open = tournament.is_open
            advance(tables, tournament)
            if was_open:  # its entrants may have gathered already
                advance(tables, Tournament.objects.get(pk=tournament.pk))
        except OUTAGE:
            raise  # the sweep reports an outage
        except Exception:
            logger.exception("tournament %s failed, and is put off", tournament.slug)
            still_due = Tournament.objects.filter(pk=tournament.pk, due_at__lte=now)
            still_due.update(due_at=now + FAILURE_PUT_OFF)


def rewind_all(now: datetime) -> None:
    """Cut back the breaks and countdowns that a clock set back has prolonged. Set times stay."""
    for tournament in Tournament.objects.filter(due_at__gt=now).exclude(_HAS_A_SET_TIME):
        latest = now + timedelta(seconds=_longest_wait_s(tournament))
        Tournament.objects.filter(pk=tournament.pk, due_at__gt=latest).update(due_at=latest)


def join(tables: Tables, tournament_id: int, player_id: int, code: str = "") -> Tournament:
    """Sign up. One that is due once it is full is started first, which opens the next."""
    while True:
        try:
            entry = entries.sign_up(tournament_id, player_id, tables.now(), code)
        except entries.Full as full:
            advance(tables, full.tournament)
            full.tournament.refresh_from_db()
            if entries.is_full(full.tournament):
                raise
        else:
            advance(tables, entry.tournament)
            return entry.tournament


def advance(tables: Tables, seen: Tournament) -> None:
    """Take the step that is due. `seen` may be stale, and only saves a needless lock."""
    if seen.is_held or not _may_have_a_step(tables, seen):
        return
    if seen.is_running and seen.is_in_break:
        rounds.call_from_other_tables(tables, seen)
    with tables.transaction():
        tournament, now = Tournament.locked(seen.pk), tables.now()
        if tournament.due_at is None or tournament.due_at > now or tournament.is_held:
            return
        if tournament.is_in_break and maintenance.is_on():
            hold_back(tournament, now)
        elif tournament.is_open:
            _start_or_put_off(tables, tournament, now)
        elif tournament.is_in_break:
            rounds.seat_round(tables, tournament)
        else:
            rounds.admit_latecomers(tables, tournament)
            scoring.score_tables(tables, tournament)
            if not scoring.unscored(tournament).exists():
                scoring.end_round(tournament, now)


def _may_have_a_step(tables: Tables, seen: Tournament) -> bool:
    if not seen.is_running:
        return seen.due_at is not None and seen.due_at <= tables.now()
    return bool(
        seen.is_in_break or scoring.ready_to_score(seen).exists() or rounds.latecomers(seen)
    )


def _start_or_put_off(tables: Tables, tournament: Tournament, now: datetime) -> None:
    if up_since := timetable.site_up_since(tables.now_ms()):
        tournament.due_at = timetable.start_after_outage(tournament, up_since, now)
        if tournament.due_at > now:
            tournament.save(update_fields=["due_at"])
            entries.forget_stale_check_ins(tournament, now)
            logger.warning(
                "an outage put tournament %s off to %s", tournament.slug, tournament.due_at
            )
        else:
            starting.start(tournament, now, tables.random)


def _longest_wait_s(tournament: Tournament) -> float:
    terms = tournament.terms
    if tournament.is_open:
        return 0 if entries.is_full(tournament) else terms.bot_wait_s
    if tournament.is_in_break and tournament.round == 1:
        return starting.gathering_s(terms, tournament.claims.count())
    return terms.break_s if tournament.is_in_break else 0


def hold_back(tournament: Tournament, now: datetime) -> None:
    """Make a locked tournament that is due wait out maintenance, with no `due_at`.

    Those who signed up to play at once may be gone by the end, so they get their fees back.
    """
    if tournament.is_open and not tournament.scheduled_at:
        for entry in tournament.field().order_by("player"):
            entries.strike_off(entry, Entry.Withdrawal.MAINTENANCE, now)
    tournament.due_at = None
    tournament.save(update_fields=["due_at"])


def release_all(now: datetime) -> None:
    """Let tournaments go on after maintenance, with as long to return as after an outage."""
    should_be_due = Q(status=Tournament.Status.RUNNING) | _HAS_A_SET_TIME
    held_back = Tournament.objects.filter(should_be_due, due_at=None)
    if not held_back.exists() or maintenance.is_on():
        return
    with transaction.atomic():
        for tournament in held_back.order_by("pk").select_for_update(no_key=True):
            if tournament.is_open:
                tournament.due_at = tournament.scheduled_at
                tournament.due_at = timetable.start_after_outage(tournament, now, now)
            else:
                tournament.due_at = now + timetable.TIME_TO_RETURN
            tournament.save(update_fields=["due_at"])
