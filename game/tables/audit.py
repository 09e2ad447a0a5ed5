"""Checks for `ddz audit`: claims, seats and running hands agree."""

from collections.abc import Iterator

from game.models import Hand, HandAction, HandSeat
from game.tables.models import Claim, TableRow
from game.tables.state import store
from game.tables.state.snapshot import LiveHand, Table


def findings() -> Iterator[str]:
    claims = Claim.objects.in_bulk()
    running = {hand.pk: hand for hand in Hand.objects.filter(status=Hand.Status.RUNNING)}
    stray = {pk: claim.table_id for pk, claim in claims.items() if claim.table_id}
    for table_id, due_ms in TableRow.objects.filter(closed_ms=None).values_list("pk", "due_ms"):
        try:
            table = store.load(table_id)
        except store.Damaged:
            yield f"Table {table_id} cannot be read. Void it in the admin."
            stray = {pk: at for pk, at in stray.items() if at != table_id}
            running = {pk: hand for pk, hand in running.items() if hand.table_id != table_id}
            continue
        yield from _seat_faults(table, claims)
        for _, person in table.people():
            if stray.get(person.player_id) == table_id:
                del stray[person.player_id]
        if hand := table.running_hand:
            if running.pop(hand.id, None) is None:
                yield f"Table {table_id} plays hand {hand.slug}, which has ended."
            if due_ms is None:
                yield f"Table {table_id} plays hand {hand.slug} with no deadline."
            yield from _hand_faults(table, hand)
    for player_id, table_id in stray.items():
        yield f"Player {player_id} has a claim on table {table_id}, but no seat there."
    for orphan in running.values():
        yield f"Hand {orphan.slug} is running, but at no table."


def _seat_faults(table: Table, claims: dict[int, Claim]) -> Iterator[str]:
    for _, person in table.people():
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
