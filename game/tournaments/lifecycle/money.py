"""Fees, refunds and prizes. Each has one ledger key per entry, so none can be paid twice."""

from datetime import datetime

from accounts.coins import ledger
from accounts.models import Reason
from game.tournaments.models import Entry


def take_fee(entry: Entry, now: datetime) -> None:
    """May raise TooFewCoins or CoinsHeld."""
    _move(entry, Reason.FEE, entry.fee, now)


def refund(entry: Entry, now: datetime) -> None:
    _move(entry, Reason.REFUND, entry.fee, now)


def pay_prize(entry: Entry, now: datetime) -> None:
    _move(entry, Reason.PRIZE, entry.prize, now)


def _move(entry: Entry, reason: Reason, amount: int, now: datetime) -> None:
    """The house pays a bot's fee and takes its prize, which leaves no row."""
    if amount and entry.player_id:
        ledger.transfer(
            source_id=entry.player_id if reason is Reason.FEE else None,
            target_id=None if reason is Reason.FEE else entry.player_id,
            amount=amount,
            reason=reason,
            key=f"{reason}:{entry.pk}",
            reference=entry.tournament.slug,
            now=now,
        )
