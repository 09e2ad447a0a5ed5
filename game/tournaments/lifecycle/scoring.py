"""Takes the results from finished tables, and ends each round."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from game.hands.models import Hand, HandSeat
from game.tables.models import TableRow
from game.tables.state.changing import Tables
from game.tables.state.snapshot import Table
from game.tables.state.store import Damaged, NoSuchTable
from game.tournaments.core import standings
from game.tournaments.lifecycle import closing
from game.tournaments.models import Entry, Seat, Tournament


def unscored(tournament: Tournament) -> QuerySet[Seat]:
    return Seat.objects.filter(entry__tournament=tournament, points=None)


def ready_to_score(tournament: Tournament) -> QuerySet[Seat]:
    is_playing = Exists(TableRow.objects.filter(pk=OuterRef("table_id"), closed_ms=None))
    return unscored(tournament).filter(~is_playing)


def score_tables(tables: Tables, tournament: Tournament) -> None:
    """Score the locked tournament's closed tables. One that was made void scores nothing."""
    seats = list(ready_to_score(tournament).select_related("entry"))
    played = HandSeat.objects.filter(
        hand__table_id__in={seat.table_id for seat in seats}, hand__status=Hand.Status.FINISHED
    )
    rows = played.values_list("hand__table_id", "seat", "hand", "delta")
    results = {(table_id, seat): (hand_id, delta) for table_id, seat, hand_id, delta in rows}
    for seat in seats:
        seat.hand_id, points = results.get((seat.table_id, seat.seat), (None, 0))
        seat.points = points
        seat.save(update_fields=["hand", "points"])
        seat.entry.score += points
        if seat.entry.is_played_by_a_person and not seat.entry.is_late:
            with suppress(NoSuchTable, Damaged):  # a closed table is kept for only a day
                _note_absence(seat.entry, tables.read(seat.table_id), seat.seat)
        seat.entry.save()
    removed = (seat.entry.player_id for seat in seats if seat.entry.removed_in)
    closing.release(tournament, filter(None, removed))


def end_round(tournament: Tournament, now: datetime) -> None:
    """Make the cut, then begin a break or finish. It is locked, and every table is scored."""
    terms, field = tournament.terms, {entry.pk: entry for entry in tournament.remaining()}
    contestants = [entry.contestant for entry in field.values()]
    played = standings.StageRound(tournament.stage_index, tournament.round_index)
    verdict = standings.after_round(terms.stages, played, contestants, terms.starting_score)
    for each in verdict.staying:
        if each.score != field[each.number].score:
            Entry.objects.filter(pk=each.number).update(score=each.score)
    for place, each in enumerate(verdict.out, len(verdict.staying) + 1):
        prize = 0 if each.is_removed else terms.prize_for(place)
        Entry.objects.filter(pk=each.number).update(place=place, prize=prize)
    if verdict.position is None:
        closing.finish(tournament, now)
        return
    closing.release(tournament, filter(None, (field[out.number].player_id for out in verdict.out)))
    tournament.round += 1
    tournament.stage_index, tournament.round_index = verdict.position
    tournament.is_in_break = True
    tournament.due_at = now + timedelta(seconds=0 if _are_all_ready(tournament) else terms.break_s)
    tournament.save()


@transaction.atomic
def get_ready(tournament_id: int, player_id: int, next_round: int, now: datetime) -> None:
    """Note that a player is ready for that round, and end the break once every person is."""
    tournament = Tournament.locked(tournament_id)
    if tournament.is_in_break and next_round == tournament.round > 1 and not tournament.is_paused:
        tournament.remaining().filter(player=player_id).update(ready_for=next_round)
        if tournament.due_at and _are_all_ready(tournament):
            tournament.due_at = now
            tournament.save(update_fields=["due_at"])


def _are_all_ready(tournament: Tournament) -> bool:
    people = tournament.remaining().filter(player__isnull=False, removed_in=None)
    return not people.filter(ready_for__lt=tournament.round).exists()


def _note_absence(entry: Entry, table: Table, seat: int) -> None:
    if (person := table.seats[seat]) is None:  # it was damaged before its deal, and made void
        return
    entry.has_left, entry.has_escaped = person.absence.has_left, person.absence.is_counted
    entry.escapes = person.absence.run
    if table.hand:
        entry.is_on_autoplay = table.hand.state.autoplay[seat]
