"""Checks that the coins, the hands and the statistics all tell the same story."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Count, Exists, F, Model, OuterRef, QuerySet

from accounts import audit as ledger_audit
from accounts.models import Player, Reason, Transfer
from game import career, engine, hands
from game.engine.flow import replay
from game.engine.rules import SEATS
from game.models import Career, Hand, HandAction, HandSeat, Venue

BATCH_SIZE = 500
Row = TypeVar("Row", bound=Model)
Payment = tuple[int | None, int | None, int]  # payer, payee and coins; None is the house

_STATUS_OF = {engine.Phase.FINISHED: Hand.Status.FINISHED, engine.Phase.REDEAL: Hand.Status.REDEAL}


def findings() -> Iterator[str]:
    """A sentence for each fault. None names a card or a seed, since a hand may be running."""
    with _snapshot():
        for check in checks:
            yield from check()


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment of a running site. On SQLite, `atomic` would take the write lock and stop play."""
    if connection.in_atomic_block:
        yield
        return
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _batches(rows: QuerySet[Row]) -> Iterator[list[Row]]:
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:BATCH_SIZE]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1].pk)


def _grouped(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _hands() -> Iterator[str]:
    for batch in _batches(Hand.objects.all()):
        within = {"hand__gte": batch[0].pk, "hand__lte": batch[-1].pk}
        seat_rows = HandSeat.objects.filter(**within).order_by("hand", "seat")
        action_rows = HandAction.objects.filter(**within).order_by("hand", "number")
        paid_rows = Transfer.objects.filter(
            reason=Reason.HAND, reference__in=[hand.slug for hand in batch]
        ).values_list("reference", "source", "target", "amount")
        seats = _grouped((seat.hand_id, seat) for seat in seat_rows)
        entries = _grouped(action_rows.values_list("hand", "entry"))
        paid = _grouped((row[0], row[1:]) for row in paid_rows.order_by("pk"))
        for hand in batch:
            try:
                faults = list(_faults(hand, seats[hand.pk], entries[hand.pk], paid[hand.slug]))
            except engine.IllegalAction as error:
                faults = [f"holds an action that the rules refuse ({error})"]
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                faults = [f"cannot be read ({type(error).__name__})"]
            yield from (f"Hand {hand.slug} {fault}." for fault in faults)


def _faults(
    hand: Hand, seats: list[HandSeat], entries: list[Any], paid: list[Payment]
) -> Iterator[str]:
    if tuple(seat.seat for seat in seats) != SEATS:
        yield "does not have three seats"
        return
    state = hand.opening_state()
    if state.deal != engine.shuffle(state.rules, hand.seed, hand.randomness):
        yield "has a deal that does not follow from its seed"
    if hand.seat_labels != [f"player:{s.player_id}" if s.player_id else "bot" for s in seats]:
        yield "has other players than its shuffle proof names"
    # A hand may have been voided just because its actions could not be replayed.
    if hand.status != Hand.Status.VOID:
        state = replay(state, map(engine.Action.from_dict, entries))
        if hand.status != (status := _STATUS_OF.get(state.phase, Hand.Status.RUNNING)):
            yield f"is marked {hand.status}, but by its actions it is {status}"
    is_settled = hand.status == Hand.Status.FINISHED and state.phase is engine.Phase.FINISHED
    settlement = engine.settle(state) if is_settled else None
    for seat in seats:
        yield from _seat_faults(seat, settlement)
    owed = _owed(settlement, seats) if settlement and hand.venue == Venue.ROOM else []
    for row, due in zip_longest(paid, owed):
        if row != due:
            yield f"has {_describe(row)} in the ledger, but by the rules {_describe(due)}"


def _seat_faults(seat: HandSeat, settlement: engine.Settlement | None) -> Iterator[str]:
    due = HandSeat(seat=seat.seat)
    if settlement:
        hands.note_result(due, settlement)
    if due.has_won:
        due.experience = seat.experience  # the room's figure of that day is not kept
    for name in hands.RESULT_FIELDS:
        if (stored := getattr(seat, name)) != (right := getattr(due, name)):
            yield f"has {name} = {stored} at seat {seat.seat}, but by the rules {right}"


def _owed(settlement: engine.Settlement, seats: list[HandSeat]) -> list[Payment]:
    ids = [seat.player_id for seat in seats]
    return [
        (ids[payer], ids[payee], coins)
        for payer, payee, coins in settlement.payments
        if coins and (ids[payer] or ids[payee])
    ]


def _describe(payment: Payment | None) -> str:
    if payment is None:
        return "no payment"
    payer, payee = (f"player {side}" if side else "the house" for side in payment[:2])
    return f"{payment[2]} coins from {payer} to {payee}"


def _stray_payments() -> Iterator[str]:
    has_hand = Exists(Hand.objects.filter(slug=OuterRef("reference")))
    for row in Transfer.objects.filter(~has_hand, reason=Reason.HAND).order_by("pk"):
        yield f"Ledger row {row.pk} pays for hand {row.reference}, which does not exist."


def _purses() -> Iterator[str]:
    seated = HandSeat.objects.filter(hand__status=Hand.Status.RUNNING, player__isnull=False)
    # A tournament does not wait for a hand that he began before it, so he may be in one of each.
    for kind in (seated.filter(hand__venue=Venue.EVENT), seated.exclude(hand__venue=Venue.EVENT)):
        for row in kind.values("player").annotate(hands=Count("pk")).filter(hands__gt=1):
            yield f"Player {row['player']} is in {row['hands']} running hands."
    at_stake = seated.filter(hand__venue=Venue.ROOM)
    for player in Player.objects.filter(coins_held=True).exclude(pk__in=at_stake.values("player")):
        yield f"Player {player.pk} has a held purse, but is in no running hand for coins."
    rows = at_stake.values_list(
        "hand__slug", "hand__purses", "seat", "player", "player__coins", "player__coins_held"
    )
    for slug, purses, seat, player_id, coins, is_held in rows:
        if not is_held:
            yield f"Player {player_id} is in running hand {slug}, but his purse is not held."
        if not purses or coins < purses[seat]:
            yield f"Player {player_id} does not have the purse that running hand {slug} counts on."


def _careers() -> Iterator[str]:
    for batch in _batches(Player.objects.only("coins", "experience", "deleted_at")):
        within = {"player__gte": batch[0].pk, "player__lte": batch[-1].pk}
        stored, rebuilt = {c.pk: c for c in Career.objects.filter(**within)}, _rebuild(within)
        for player in batch:
            kept, due = stored.get(player.pk), rebuilt.get(player.pk) if player.is_active else None
            if kept and due:
                due.coins, due.experience = player.coins, player.experience
                for name in career.FIGURES:
                    if (said := getattr(kept, name)) != (right := getattr(due, name)):
                        yield f"Player {player.pk}'s statistics have {name} = {said}, not {right}."
            elif kept:
                yield f"Player {player.pk} has statistics, but should have none."
            elif due:
                yield f"Player {player.pk} has finished hands, but no statistics."


def _rebuild(within: dict[str, int]) -> dict[int | None, Career]:
    seats = (
        HandSeat.objects.filter(**within, hand__status=Hand.Status.FINISHED)
        .exclude(hand__venue=Venue.PRIVATE)
        .filter(hand__ended_at__isnull=False)
        .annotate(rules=F("hand__rules"), venue=F("hand__venue"), ended_at=F("hand__ended_at"))
    )
    careers: dict[int | None, Career] = defaultdict(Career)
    for seat in _as_they_ended(seats.order_by("player", "hand").iterator(BATCH_SIZE)):
        try:
            scope = career.scope_of(engine.Rules.of(**seat.rules))
        except (TypeError, ValueError):
            continue  # the check of hands names this one
        career.add_result(careers[seat.player_id], seat, scope, seat.venue, seat.ended_at)
    return careers


def _as_they_ended(seats: Iterable[Any]) -> Iterator[Any]:
    """That is the order of the ids, unless his tournament began while he was in a coin hand."""
    coin_hand = None
    for seat in seats:
        if coin_hand and not (
            (seat.player_id, seat.venue) == (coin_hand.player_id, Venue.EVENT)
            and seat.ended_at < coin_hand.ended_at
        ):
            yield coin_hand
            coin_hand = None
        if seat.venue == Venue.ROOM:
            coin_hand = seat
        else:
            yield seat
    if coin_hand:
        yield coin_hand


# Other apps append theirs in AppConfig.ready(). All run in one snapshot, so a check only reads,
# and opens no transaction.
checks: list[Callable[[], Iterable[str]]] = [
    ledger_audit.findings,
    _hands,
    _stray_payments,
    _purses,
    _careers,
]
