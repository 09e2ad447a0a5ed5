"""What an operator does on the night. Each returns False for a repeat, and may raise Refusal."""

from datetime import timedelta
from functools import partial
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from game.realtime.clock import as_datetime
from game.tables.play import absence
from game.tables.state.changing import Tables
from game.tournaments.core.standings import TABLE_SIZE
from game.tournaments.lifecycle import closing, entries, scoring, starting
from game.tournaments.models import Entry, Tournament

TIME_TO_SIT_DOWN = timedelta(seconds=10)  # after a pause


@transaction.atomic
def start_now(tables: Tables, tournament_id: int) -> bool:
    """With fewer than its least players too. If it cannot start, nobody is struck off."""
    tournament, now = _live(tournament_id), as_datetime(tables.now_ms())
    if tournament.status != Tournament.Status.OPEN:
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
    """Holds the start or the next round. Deals in progress are played out."""
    tournament = _live(tournament_id)
    if tournament.is_paused:
        return False
    tournament.is_paused = True
    tournament.save(update_fields=["is_paused"])
    return True


@transaction.atomic
def resume(tables: Tables, tournament_id: int) -> bool:
    tournament, now = _live(tournament_id), as_datetime(tables.now_ms())
    if not tournament.is_paused:
        return False
    if tournament.status == Tournament.Status.RUNNING:
        if tournament.is_in_break:
            tournament.due_at = now + TIME_TO_SIT_DOWN
    elif tournament.scheduled_at and tournament.due_at and tournament.due_at <= now:
        raise Refusal(_("The set time has passed, so choose Start now."))
    tournament.is_paused = False
    tournament.save(update_fields=["is_paused", "due_at"])
    return True


@transaction.atomic
def remove(tables: Tables, tournament_id: int, entry_id: int) -> bool:
    """Before the start, with a refund. After it, the fee stays in, and a bot takes the seat."""
    tournament, now = _live(tournament_id), as_datetime(tables.now_ms())
    entry = tournament.entries.get(pk=entry_id, player__isnull=False)
    if entry.withdrawal or entry.removed_in:
        return False
    if entry.place:
        raise Refusal(_("This entrant is out already."))
    if tournament.status == Tournament.Status.OPEN:
        entries.strike_off(entry, Entry.Withdrawal.REMOVED, now)
        entries.reset_countdown(tournament, now)
    else:
        _hand_to_a_bot(tables, tournament, entry)
    return True


@transaction.atomic
def readmit(tournament_id: int, entry_id: int) -> bool:
    """Someone who was removed before the start may sign up again."""
    tournament = _live(tournament_id)
    if tournament.status != Tournament.Status.OPEN:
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
    if tournament.status not in Tournament.LIVE:
        raise Refusal(_("This tournament has ended."))
    return tournament
