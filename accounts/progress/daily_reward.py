"""The daily sign-in (签到). Its ledger row is the record that it was claimed."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.coins import ledger, paydays
from accounts.models import Economy, Player, Reason, Transfer
from accounts.models.base import MOST_COINS_AT_ONCE
from accounts.refusals import Refusal

# What each day of a run pays, as a percentage of the economy's figure.
RUN = (100, 125, 150, 175, 200, 250, 400)


@dataclass(frozen=True)
class Day:
    number: int
    coins: int
    is_today: bool
    is_signed: bool


def run_of(player: Player | None, now: datetime) -> list[Day]:
    """List the run's seven days, or none if the site has no sign-in. A missed day restarts it."""
    base, today = Economy.current().sign_in_coins, timezone.localdate(now)
    payments = paydays.around(today, [player.pk] if player else [], _key)
    # A row's reference is its day in the run. Rows from before there were runs have none.
    signed = {day: int(paid.reference or 1) for paid in payments for day in paid.days}
    todays = signed.get(today) or signed.get(today - timedelta(days=1), 0) % len(RUN) + 1
    return [
        Day(
            number,
            min(base * percent // 100, MOST_COINS_AT_ONCE),
            is_today=number == todays,
            is_signed=number < todays or (number == todays and today in signed),
        )
        for number, percent in enumerate(RUN if base else (), 1)
    ]


def today_in(run: list[Day]) -> Day | None:
    return next((day for day in run if day.is_today), None)


@transaction.atomic
def claim(player_id: int, now: datetime) -> Transfer:
    today = today_in(run_of(ledger.lock_open_account(player_id), now))
    if today is None:
        raise Refusal(_("This site has no daily sign-in."))
    if today.is_signed:
        raise Refusal(_("You have signed in today. Come back tomorrow!"))
    key = _key(player_id, timezone.localdate(now))
    return ledger.pay(player_id, today.coins, Reason.SIGN_IN, key, now, str(today.number))


def _key(player_id: int, day: date) -> str:
    return f"sign_in:{player_id}:{day}"
