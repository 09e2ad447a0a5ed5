"""The daily sign-in (签到). Its ledger row is the record that it was claimed."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.coins import ledger
from accounts.models import Economy, Player, Reason, Transfer
from accounts.refusals import Refusal


@dataclass(frozen=True)
class Day:
    date: date
    is_signed: bool


def last_week(player: Player | None, now: datetime) -> list[Day]:
    """Seven days, today last."""
    days = [timezone.localdate(now) - timedelta(days=ago) for ago in reversed(range(7))]
    if player is None:
        return [Day(day, False) for day in days]
    used = ledger.used_keys([_key(player.pk, day) for day in days])
    return [Day(day, _key(player.pk, day) in used) for day in days]


@transaction.atomic
def claim(player_id: int, now: datetime) -> Transfer:
    ledger.lock_open_account(player_id)
    key = _key(player_id, timezone.localdate(now))
    if not (amount := Economy.current().sign_in_coins):
        raise Refusal(_("This site has no daily sign-in."))
    if ledger.used_keys([key]):
        raise Refusal(_("You have signed in today. Come back tomorrow!"))
    return ledger.transfer(
        source_id=None, target_id=player_id, amount=amount, reason=Reason.SIGN_IN, key=key, now=now
    )


def _key(player_id: int, day: date) -> str:
    return f"sign_in:{player_id}:{day}"
