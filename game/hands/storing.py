"""Opens and closes a stored hand. Each runs inside its caller's transaction."""

from collections.abc import Sequence
from datetime import datetime

from accounts.coins import ledger
from accounts.models import Player, Task, by_key
from accounts.models.base import MOST_SMALL
from game import engine
from game.engine.house_deal import deal_to
from game.hands import careers
from game.hands.models import Hand, HandSeat

RESULT_FIELDS = ("is_landlord", "has_won", "delta", "multiplier", "experience")
_LARGEST_STORED = 2**62  # a long run of happy bombs outgrows a database integer


def open_hand(
    hand: Hand, rules: engine.Rules, seats: Sequence[HandSeat], *, is_for_coins: bool
) -> engine.State:
    """Deal a hand that has its seed and randomness. For coins, this fixes the purses."""
    hand.rules = rules.as_dict()
    hand.deal = deal_to(hand.seat_labels, rules, hand.seed, hand.randomness)._asdict()
    if is_for_coins:
        coins = ledger.hold_purses(seat.player_id for seat in seats if seat.player_id)
        hand.purses = [coins[s.player_id] if s.player_id else max(coins.values()) for s in seats]
    hand.save()
    for number, seat in enumerate(seats):
        seat.hand_id, seat.seat = hand.pk, number
    HandSeat.objects.bulk_create(seats)
    return hand.opening_state()


def finish_hand(
    slug: str,
    state: engine.State,
    *,
    experience: int,
    counts_in_careers: bool,
    venue_scope: Task.Scope | None = None,
    now: datetime,
) -> dict[int, tuple[Player, HandSeat]]:
    """Pay, and add to the careers. Returns each person, up to date, and the result, by seat."""
    seats, is_for_coins = _close(slug, Hand.Status.FINISHED, now), state.purses is not None
    settlement = engine.settle(state)
    ids = [seat.player_id for seat in seats]
    if is_for_coins:
        payments = [(ids[payer], ids[payee], coins) for payer, payee, coins in settlement.payments]
        by_id = ledger.pay_out(slug, payments, filter(None, ids), now)
    else:
        by_id = ledger.lock_players(filter(None, ids))
    experience = min(experience, MOST_SMALL)  # a stored table or tournament may name more
    for seat in seats:
        note_result(seat, settlement)
        if seat.has_won and seat.player_id:
            seat.experience = experience * (2 if seat.is_landlord and is_for_coins else 1)
    players = {seat.seat: by_id[seat.player_id] for seat in seats if seat.player_id}
    if counts_in_careers:
        careers.record_hand(state, settlement, players, seats, venue_scope=venue_scope, now=now)
    by_key.update(seats, [*RESULT_FIELDS, "newcomer_stake"])
    return {seat: (player, seats[seat]) for seat, player in players.items()}


def note_result(seat: HandSeat, settlement: engine.Settlement) -> None:
    seat.is_landlord = seat.seat == settlement.landlord
    seat.has_won = settlement.has_won(seat.seat)
    seat.delta = max(-_LARGEST_STORED, min(settlement.deltas[seat.seat], _LARGEST_STORED))
    seat.multiplier = min(settlement.multipliers[seat.seat], _LARGEST_STORED)


def drop_hand(slug: str, status: Hand.Status, now: datetime) -> None:
    """End a hand that all passed, or that is void, with no coins moved."""
    seats = _close(slug, status, now)
    if Hand.objects.get(slug=slug).is_for_coins:
        ledger.release_purses(seat.player_id for seat in seats if seat.player_id)


def _close(slug: str, status: Hand.Status, now: datetime) -> list[HandSeat]:
    running = Hand.objects.filter(slug=slug, status=Hand.Status.RUNNING)
    if not running.update(status=status, ended_at=now):
        raise Hand.DoesNotExist  # so that no hand can end twice
    return list(HandSeat.objects.filter(hand__slug=slug).order_by("seat"))
