"""Coins for many players at once. Each player gets an occasion's gift once, however often asked."""

import time
from collections.abc import Collection
from datetime import datetime
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet

from accounts import moderation, nicknames
from accounts.club.models import Gift
from accounts.coins import ledger
from accounts.models import ModerationEntry, Player, Reason, Transfer

REFERENCE = "gift:"  # and a hash of the occasion
BATCH = 200


def reference_of(occasion: str) -> str:
    """Make an occasion's ledger reference, ignoring its case, width and spaces."""
    plain = "".join(nicknames.key_of(occasion).split())
    return REFERENCE + sha256(plain.encode()).hexdigest()[:24]


def given_for(occasion: str) -> QuerySet[Gift]:
    return Gift.objects.filter(reference=reference_of(occasion))


def give(
    player_ids: Collection[int], amount: int, occasion: str, operator: Player, now: datetime
) -> int:
    """Pay each player, and return how many. If it is cut short, asking again pays the rest."""
    ids, paid = sorted(player_ids), 0
    for start in range(0, len(ids), BATCH):
        began = time.monotonic()
        paid += _give_to(ids[start : start + BATCH], amount, occasion, operator, now)
        if start + BATCH < len(ids):  # on SQLite, tables write only between the batches
            time.sleep(time.monotonic() - began)
    return paid


@transaction.atomic
def _give_to(ids: list[int], amount: int, occasion: str, operator: Player, now: datetime) -> int:
    reference = reference_of(occasion)
    rows = ledger.pay_each(
        [
            Transfer(
                target_id=player.pk,
                amount=amount,
                reason=Reason.ADJUSTMENT,
                key=f"{reference}:{player.pk}",
                reference=reference,
                note=occasion,
                made_by=operator,
                created_at=now,
            )
            for player in ledger.lock_players(ids).values()
            if player.is_active and moderation.may_moderate(operator, player)
        ]
    )
    ModerationEntry.objects.bulk_create(
        ModerationEntry(
            player_id=row.target_id or 0,
            operator=operator,
            action=ModerationEntry.Action.ADJUST_COINS,
            detail=f"{amount:+,}",
            reason=occasion,
            created_at=now,
        )
        for row in rows
    )
    return len(rows)
