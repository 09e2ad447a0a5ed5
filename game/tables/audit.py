"""Checks for `ddz audit`: claims, seats and running hands agree."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from game.audit.checks import Check, Rows
from game.hands.models import Hand, HandAction, HandSeat
from game.tables.models import Claim, TableRow
from game.tables.state import store
from game.tables.state.snapshot import LiveHand, Table
from game.tables.venues import venue_of


def checks(since: datetime | None) -> Iterator[Check]:
    yield Check("Tables", Rows(TableRow.objects.filter(closed_ms=None), 20), findings)
    yield Check("Claims", None, loose_ends)


def findings(table_ids: list[str]) -> Iterator[str]:
    still_open = TableRow.objects.filter(pk__in=table_ids, closed_ms=None).order_by("pk")
    for table_id, due_ms in still_open.values_list("pk", "due_ms"):
        try:
            table = store.load(table_id)
        except store.Damaged:
            yield f"Table {table_id} cannot be read. Void it in the admin."
            continue
        seated = [person.player_id for person in table.company()]
        claims = Claim.objects.filter(Q(pk__in=seated) | Q(table=table_id)).in_bulk()
        yield from _seat_faults(table, claims)
        yield from (_has_no_seat(claim) for pk, claim in claims.items() if pk not in seated)
        # Given the status, SQLite could go by its index, and read every running hand.
        at_table = Hand.objects.filter(table_id=table_id).values_list("pk", "slug", "status")
        running = {pk: slug for pk, slug, status in at_table if status == Hand.Status.RUNNING}
        if hand := table.running_hand:
            if running.pop(hand.id, None) is None:
                yield f"Table {table_id} plays hand {hand.slug}, which has ended."
            if due_ms is None:
                yield f"Table {table_id} plays hand {hand.slug} with no deadline."
            yield from _hand_faults(table, hand)
        yield from map(_has_no_table, running.values())
        yield from (f"Table {table_id} {fault}." for fault in venue_of(table).faults(table))


def loose_ends() -> Iterator[str]:
    """Find claims and running hands that no open table accounts for."""
    yield from map(_has_no_seat, Claim.objects.filter(table__closed_ms__isnull=False))
    is_at_table = Exists(TableRow.objects.filter(pk=OuterRef("table_id"), closed_ms=None))
    orphans = Hand.objects.filter(~is_at_table, status=Hand.Status.RUNNING)
    yield from map(_has_no_table, orphans.values_list("slug", flat=True))


def _has_no_seat(claim: Claim) -> str:
    return f"Player {claim.pk} has a claim on table {claim.table_id}, but no seat there."


def _has_no_table(slug: str) -> str:
    return f"Hand {slug} is running, but at no table."


def _seat_faults(table: Table, claims: dict[int, Claim]) -> Iterator[str]:
    for person in table.company():
        claim, who = claims.get(person.player_id or 0), f"Player {person.player_id}"
        # An event keeps a seat for one who is still finishing an earlier hand.
        is_expected = claim and claim.tournament_id and claim.tournament_id == table.tournament_slug
        if is_expected:
            continue
        if claim is None or claim.table_id != table.id:
            yield f"{who} sits at table {table.id}, but has no claim on it."
        elif claim.is_locked != person.absence.is_locked:
            yield f"{who}'s claim and seat at table {table.id} disagree about the lock."


def _hand_faults(table: Table, hand: LiveHand) -> Iterator[str]:
    dealt_to = HandSeat.objects.filter(hand=hand.id).order_by("seat")
    if [seat.player_id for seat in dealt_to] != [who.player_id for _, who in table.occupants()]:
        yield f"Table {table.id} seats other players than hand {hand.slug} was dealt to."
    if (stored := HandAction.objects.filter(hand=hand.id).count()) != hand.action_count:
        yield f"Table {table.id} counts {hand.action_count} actions, but its hand has {stored}."
