"""Checks that every hand, replayed, gives its stored results and exactly its ledger rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import msgspec
from django.db.models import Count, Exists, OuterRef, TextField
from django.db.models.functions import Cast

from accounts.models import Player, Reason, Transfer
from game import engine
from game.audit.checks import snapshot
from game.engine.flow import replay
from game.engine.house_deal import HOUSE, deal_to
from game.hands import venues
from game.hands.models import Hand, HandAction, HandSeat
from game.hands.storing import RESULT_FIELDS, note_result

Payment = tuple[int | None, int | None, int]  # payer, payee and coins; None is the house

_STATUS_OF = {engine.Phase.FINISHED: Hand.Status.FINISHED, engine.Phase.REDEAL: Hand.Status.REDEAL}


def findings(ids: list[int]) -> Iterator[str]:
    within = {"hand__gte": ids[0], "hand__lte": ids[-1]}
    seat_rows = HandSeat.objects.filter(**within).order_by("hand", "seat")
    action_rows = HandAction.objects.filter(**within).order_by("hand", "number")
    paid_rows = Transfer.objects.filter(reason=Reason.HAND).order_by("pk")
    with snapshot():
        batch = list(Hand.objects.filter(pk__range=(ids[0], ids[-1])).order_by("pk"))
        seats = _grouped((seat.hand_id, seat) for seat in seat_rows)
        entries = _grouped(action_rows.values_list("hand", Cast("entry", TextField())))
        paid_rows = paid_rows.filter(reference__in=[hand.slug for hand in batch])
        payments = paid_rows.values_list("reference", "source", "target", "amount")
        paid = _grouped((row[0], row[1:]) for row in payments)
    for hand in batch:
        try:
            faults = list(_faults(hand, seats[hand.pk], entries[hand.pk], paid[hand.slug]))
        except engine.IllegalAction as error:
            faults = [f"holds an action that the rules refuse ({error})"]
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            faults = [f"cannot be read ({type(error).__name__})"]
        yield from (f"Hand {hand.slug} {fault}." for fault in faults)


@lru_cache(maxsize=4096)  # passes, bids and small plays come again and again
def _action(entry: str) -> engine.Action:
    return engine.Action.from_dict(msgspec.json.decode(entry))


def _faults(
    hand: Hand, seats: list[HandSeat], entries: list[str], paid: list[Payment]
) -> Iterator[str]:
    state = hand.opening_state()
    if tuple(seat.seat for seat in seats) != state.rules.seats:
        yield f"does not have its {len(state.rules.seats)} seats"
        return
    if state.deal != deal_to(hand.seat_labels, state.rules, hand.seed, hand.randomness):
        yield "has a deal that does not follow from its seed"
    labels = ["bot" if label == HOUSE else label for label in hand.seat_labels]
    if labels != [f"player:{s.player_id}" if s.player_id else "bot" for s in seats]:
        yield "has other players than its shuffle proof names"
    # A hand may have been voided just because its actions could not be replayed.
    if hand.status != Hand.Status.VOID:
        state = replay(state, map(_action, entries))
        if hand.status != (status := _STATUS_OF.get(state.phase, Hand.Status.RUNNING)):
            yield f"is marked {hand.status}, but by its actions it is {status}"
    is_settled = hand.status == Hand.Status.FINISHED and state.phase is engine.Phase.FINISHED
    settlement = engine.settle(state) if is_settled else None
    for seat in seats:
        yield from _seat_faults(seat, settlement)
        is_opposed = any(other.player_id and other.has_won != seat.has_won for other in seats)
        if seat.newcomer_stake is not None and not (seat.player_id and is_opposed):
            yield f"has seat {seat.seat} in a hand with newcomers, but no person opposed it"
    owed = _owed(settlement, seats) if settlement and venues.VENUES[hand.venue].is_for_coins else []
    for row, due in zip_longest(paid, owed):
        if row != due:
            yield f"has {_describe(row)} in the ledger, but by the rules {_describe(due)}"


def _seat_faults(seat: HandSeat, settlement: engine.Settlement | None) -> Iterator[str]:
    due = HandSeat(seat=seat.seat)
    if settlement:
        note_result(due, settlement)
    if due.has_won:
        due.experience = seat.experience  # the room's figure of that day is not kept
    for name in RESULT_FIELDS:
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


def stray_payments(ids: list[int]) -> Iterator[str]:
    rows = Transfer.objects.filter(pk__range=(ids[0], ids[-1]))
    has_hand = Exists(Hand.objects.filter(slug=OuterRef("reference")))
    for row in rows.filter(~has_hand, reason=Reason.HAND).order_by("pk"):
        yield f"Ledger row {row.pk} pays for hand {row.reference}, which does not exist."


def _grouped(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def held_purses() -> Iterator[str]:
    """Check that the held purses are those of the running hands."""
    seated = HandSeat.objects.filter(hand__status=Hand.Status.RUNNING, player__isnull=False)
    # A tournament does not wait for a hand that began before it, so a player may be in one of each.
    for seats_busy_players in (True, False):
        kind = seated.filter(hand__venue__in=venues.where(seats_busy_players=seats_busy_players))
        for row in kind.values("player").annotate(hands=Count("pk")).filter(hands__gt=1):
            yield f"Player {row['player']} is in {row['hands']} running hands."
    at_stake = seated.filter(hand__venue__in=venues.where(is_for_coins=True))
    for player in Player.objects.filter(coins_held=True).exclude(pk__in=at_stake.values("player")):
        yield f"Player {player.pk} has a held purse, but is in no running hand for coins."
    rows = at_stake.values_list(
        "hand__slug", "hand__purses", "seat", "player", "player__coins", "player__coins_held"
    )
    for slug, purses, seat, player_id, coins, is_held in rows:
        if not is_held:
            yield f"Player {player_id} is in running hand {slug}, but the purse is not held."
        if not purses or coins < purses[seat]:
            yield f"Player {player_id} does not have the purse that running hand {slug} counts on."
