"""Fees, refunds and prizes. Each has one ledger key per entry, so none can be paid twice."""

from datetime import datetime

from accounts.coins import ledger
from accounts.models import Reason
from game.tournaments.models import Entry


def pay(entry: Entry, reason: Reason, now: datetime) -> None:
    """Move an entry's fee, refund or prize. A fee may raise TooFewCoins or CoinsHeld."""
    amount = entry.prize if reason is Reason.PRIZE else entry.fee
    if amount and entry.player_id:  # the house pays a bot's fee and takes its prize, with no row
        ledger.transfer(
            source_id=entry.player_id if reason is Reason.FEE else None,
            target_id=None if reason is Reason.FEE else entry.player_id,
            amount=amount,
            reason=reason,
            key=f"{reason}:{entry.pk}",
            reference=entry.tournament.slug,
            now=now,
        )
