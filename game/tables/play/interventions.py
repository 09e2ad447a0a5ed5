"""What operators do at a table: void a stuck hand, and lift a player's escape lock."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import moderation
from accounts.progress.badges import badge_of
from accounts.refusals import Refusal
from game.hands import storing
from game.hands.models import Hand, HandSeat
from game.tables.models import Claim, TableRow
from game.tables.play import absence, ending
from game.tables.seating import claims
from game.tables.state import store
from game.tables.state.changing import Draft, Tables
from game.tables.state.snapshot import Occupant, Stage, Table
from game.tables.venues import VENUES


@transaction.atomic
def void(tables: Tables, table_id: str, hand_slug: str) -> Hand | None:
    """Close a table with no coins moved, however damaged it is. Returns the hand that it voided.

    `hand_slug` is the running hand that the operator saw, if any, so that no other is voided.
    """
    row = TableRow.objects.select_for_update(no_key=True).get(pk=table_id)
    hand = running_hand(table_id)
    if row.closed_ms is not None or hand_slug != (hand.slug if hand else ""):
        raise Refusal(_("The table has moved on since this form was opened. Nothing was done."))
    draft = Draft(tables, remains(row))
    if hand:
        storing.drop_hand(hand.slug, Hand.Status.VOID, draft.now)
    ending.void(draft)
    for player_id in Claim.objects.filter(table=row).values_list("pk", flat=True):
        claims.give_up_seat(player_id, draft.table)  # the snapshot did not have this player
    tables.save(draft)
    return hand


def running_hand(table_id: str) -> Hand | None:
    return Hand.objects.filter(table_id=table_id, status=Hand.Status.RUNNING).first()


def remains(row: TableRow) -> Table:
    """Read a table without its hand: from its snapshot, or if that is damaged, from other rows."""
    try:
        return store.without_hand(row.pk, row.version, row.state)
    except store.Damaged:
        pass
    setup = VENUES[row.venue].setup_of_damaged(row)
    dealt_to = HandSeat.objects.filter(hand=row.hand_id).select_related("player").order_by("seat")
    seats = tuple(
        Occupant(seat.player.pk, badge_of(seat.player))
        if seat.player
        else Occupant.bot(seat.bot_level, seat.bot_number)
        for seat in dealt_to
    )
    return Table(
        id=row.pk,
        version=row.version,
        venue=row.venue,
        room_id=row.room_id,
        tournament_slug=row.tournament_id,
        setup=setup,
        stage=Stage.WAITING,
        since_ms=row.asked_ms,
        seats=seats or (None,) * len(setup.rules.seats),
    )


@transaction.atomic
def lift_lock(tables: Tables, order: moderation.Order) -> None:
    """Let the player take up the hand again, with the count of escapes started afresh."""
    locked = Claim.objects.filter(pk=order.player_id, is_locked=True)
    table_id = locked.values_list("table", flat=True).first()
    if table_id:  # as in a settlement, the table is locked before the player
        TableRow.objects.select_for_update(no_key=True).only("pk").get(pk=table_id)
    with moderation.logged(order, moderation.Action.UNLOCK):
        if not locked.filter(table=table_id).update(is_locked=False):
            raise Refusal(_("The player is not locked at the moment."))
        if table_id:
            tables.change(table_id, lambda draft: absence.lift_lock(draft, order.player_id))
