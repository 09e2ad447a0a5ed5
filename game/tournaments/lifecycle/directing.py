"""What an operator does to a tournament. An order may raise Refusal; a repeat returns False."""

from datetime import datetime, timedelta
from functools import partial
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.club import door
from accounts.club.models import SiteSettings
from accounts.coins import ledger
from accounts.models import Reason
from accounts.refusals import Refusal
from game.tables.models import TableRow
from game.tables.play import absence, interventions
from game.tables.state.changing import Tables
from game.tournaments.core.standings import TABLE_SIZE
from game.tournaments.lifecycle import closing, entries, scoring, starting, timetable
from game.tournaments.models import Entry, Event, Tournament

TIME_TO_SIT_DOWN = timedelta(seconds=10)  # after a pause


@transaction.atomic
def start_now(tables: Tables, tournament_id: int) -> bool:
    """Start, even below its least players. If it cannot start, nobody is struck off."""
    tournament, now = _live(tournament_id), tables.now()
    if not tournament.is_open:
        return False
    people = starting.strike_off_those_who_cannot_play(tournament, now)
    if not people or tournament.terms.field_for(len(people)) < TABLE_SIZE:
        text = _("Too few to fill a table: %(count)d can play. Nothing was done.")
        raise Refusal(text % {"count": len(people)})
    tournament.is_paused = False
    starting.begin(tournament, people, now, tables.random, has_gathered=False)
    return True


@transaction.atomic
def pause(tournament_id: int) -> bool:
    """Hold the start or the next round. Deals in progress are played out."""
    tournament = _live(tournament_id)
    if tournament.is_paused:
        return False
    tournament.is_paused = True
    tournament.save(update_fields=["is_paused"])
    return True


@transaction.atomic
def resume(tables: Tables, tournament_id: int) -> bool:
    tournament, now = _live(tournament_id), tables.now()
    if not tournament.is_paused:
        return False
    if tournament.is_running:
        if tournament.is_in_break:
            tournament.due_at = now + TIME_TO_SIT_DOWN
    elif tournament.scheduled_at and tournament.due_at and tournament.due_at <= now:
        raise Refusal(_("The set time has passed, so choose Start now."))
    tournament.is_paused = False
    tournament.save(update_fields=["is_paused", "due_at"])
    return True


@transaction.atomic
def remove(tables: Tables, tournament_id: int, entry_id: int) -> bool:
    """Remove an entrant: before the start with a refund, after it by seating a bot instead."""
    tournament, now = _live(tournament_id), tables.now()
    entry = tournament.entries.get(pk=entry_id, player__isnull=False)
    if entry.withdrawal or entry.removed_in:
        return False
    if entry.place:
        raise Refusal(_("This entrant is out already."))
    if tournament.is_open:
        entries.strike_off(entry, Entry.Withdrawal.REMOVED, now)
        entries.reset_countdown(tournament, now)
    else:
        _hand_to_a_bot(tables, tournament, entry)
    return True


@transaction.atomic
def readmit(tournament_id: int, entry_id: int) -> bool:
    """Let someone who was removed before the start sign up again."""
    tournament = _live(tournament_id)
    if not tournament.is_open:
        raise Refusal(_("Sign-up has closed."))
    removed = tournament.entries.filter(pk=entry_id, withdrawal=Entry.Withdrawal.REMOVED)
    return bool(removed.update(withdrawal=Entry.Withdrawal.OWN))


def _hand_to_a_bot(tables: Tables, tournament: Tournament, entry: Entry) -> None:
    assert entry.player_id
    bots = tournament.entries.exclude(player__isnull=False, removed_in=None)
    taken = set(bots.values_list("bot_number", flat=True))
    entry.bot_number = next(number for number in count() if number not in taken)
    entry.removed_in, entry.is_late = tournament.round, False
    entry.save()
    # A hand cannot change its players, so auto-play finishes it, and scoring it frees the player.
    if seat := scoring.unscored(tournament).filter(entry=entry).first():
        tables.change_each([(seat.table_id, partial(absence.remove, player_id=entry.player_id))])
    else:
        closing.release(tournament, [entry.player_id])


def _live(tournament_id: int) -> Tournament:
    tournament = Tournament.locked(tournament_id)
    if not tournament.is_live:
        raise Refusal(_("This tournament has ended."))
    return tournament


@transaction.atomic
def cancel(tables: Tables, tournament_id: int) -> bool:
    """Stop its hands and refund everyone. False if it had ended already."""
    tournament = Tournament.locked(tournament_id)
    if not tournament.is_live:
        return False
    table_ids = scoring.unscored(tournament).values("table_id")
    playing = TableRow.objects.filter(pk__in=table_ids, closed_ms=None).order_by("pk")
    for row in playing.select_for_update(no_key=True):
        hand = interventions.running_hand(row.pk)
        interventions.void(tables, row.pk, hand.slug if hand else "")
    scoring.score_tables(tables, tournament)
    closing.call_off(tournament, Tournament.Status.CANCELLED, tables.now())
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
        tournament.terms = terms
    if scheduled_at != tournament.scheduled_at:
        tournament.scheduled_at = tournament.due_at = scheduled_at
    tournament.save()
    entries.forget_stale_check_ins(tournament, now)
    entries.reset_countdown(tournament, now)
    return tournament.terms == terms


@transaction.atomic
def seat_walk_in(tournament_id: int, player_id: int, now: datetime) -> bool:
    """Enter someone on the operator's word, for the fee, but with no code or membership."""
    tournament = _live(tournament_id)
    if door.outsiders([player_id], SiteSettings.current()):
        raise Refusal(_("This player may not come to the site. Admit them first."))
    if entry := tournament.field().filter(player=player_id).first():
        if entry.place or entry.removed_in:
            raise Refusal(_("This entrant is out already."))
        return tournament.is_checking_in(now) and entries.check_in(tournament_id, player_id, now)
    if tournament.is_open:
        entries.enrol(tournament, player_id, now)
    else:
        _take_a_bots_place(tournament, player_id, now)
    removals = tournament.entries.filter(player=player_id, withdrawal=Entry.Withdrawal.REMOVED)
    removals.update(withdrawal=Entry.Withdrawal.OWN)
    return True


def _take_a_bots_place(tournament: Tournament, player_id: int, now: datetime) -> None:
    """Give the player the last bot's entry. The prizes stay, as the house had paid its fee."""
    terms, entry = tournament.terms, tournament.remaining().filter(player=None).last()
    if entry is None:
        raise Refusal(_("The tournament has started, and no bot is left to give up its seat."))
    if not tournament.is_in_break:  # this round might put the bot out, and the fee be for nothing
        raise Refusal(_("A round is being played. Press Pause, and try again when it has ended."))
    player = ledger.lock_open_account(player_id)
    if lack := entries.shortfall(terms, player, now):
        raise Refusal(lack)
    if entries.in_a_tournament([player_id]):
        raise Refusal(str(Entry.Withdrawal.BUSY.label))
    entry.player, entry.bot_number, entry.fee = player, 0, terms.fee
    entry.save()
    entries.pay(entry, Reason.FEE, now)
    starting.hold(tournament, [player_id])
