"""Fees, refunds and prizes. Each has one ledger key per entry, so none can be paid twice."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Sum

from accounts.coins import ledger
from accounts.models import Player, Reason
from game.tournaments.models import Entry, Tournament


def take_fee(entry: Entry, now: datetime) -> None:
    """May raise TooFewCoins or CoinsHeld."""
    _move(entry, Reason.FEE, entry.fee, now)


def refund(entry: Entry, now: datetime) -> None:
    _move(entry, Reason.REFUND, entry.fee, now)


def pay_prize(entry: Entry, now: datetime) -> None:
    _move(entry, Reason.PRIZE, entry.prize, now)


def refundable_coins(player: Player) -> int:
    entries = player.entries.filter(withdrawal="", tournament__status=Tournament.Status.OPEN)
    return entries.aggregate(fees=Sum("fee"))["fees"] or 0


def statement_links(references: Collection[str]) -> dict[str, tuple[str, str]]:
    found = Tournament.objects.filter(slug__in=references)
    return {each.slug: (each.name, each.get_absolute_url()) for each in found}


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
