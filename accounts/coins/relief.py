"""Relief: a few coins from the house for a player who has run out."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.coins import ledger, paydays
from accounts.models import Economy, Player, Reason, Transfer
from accounts.refusals import Refusal

# Coins that a player has paid and can still take back. They count as part of the balance.
Refundable = Callable[[Player], int]


@dataclass(frozen=True)
class Status:
    amount: int
    is_needed: bool = False  # the balance is low and the site gives relief: worth showing
    claims_left: int = 0
    obstacle: str = ""
    next_key: str = ""

    @property
    def can_claim(self) -> bool:
        return not self.obstacle


def status(player: Player, now: datetime, refundable: Refundable) -> Status:
    economy = Economy.current()
    amount = economy.relief_coins
    if not economy.relief_per_day:
        return Status(amount, obstacle=_("This site gives no relief."))
    if player.coins >= economy.relief_below:
        text = _("Relief is for players with fewer than %(coins)s coins.")
        return Status(amount, obstacle=text % {"coins": f"{economy.relief_below:,}"})
    unused = _unused_keys(player, economy.relief_per_day, now)
    if not unused:
        obstacle = _("You have had all of today's relief. There is more after midnight.")
    elif player.coins_held:
        obstacle = _("You can claim relief when your hand ends.")
    elif player.coins + refundable(player) >= economy.relief_below:
        obstacle = _("An entry fee that you can still take back counts as your coins.")
    else:
        obstacle = ""
    return Status(amount, True, len(unused), obstacle, unused[0] if unused else "")


@transaction.atomic
def claim(player_id: int, now: datetime, refundable: Refundable) -> Transfer:
    offer = status(ledger.lock_open_account(player_id), now, refundable)
    if not offer.can_claim:
        raise Refusal(offer.obstacle)
    return ledger.pay(player_id, offer.amount, Reason.RELIEF, offer.next_key, now)


def _unused_keys(player: Player, per_day: int, now: datetime) -> list[str]:
    """List the ledger keys of today's claims that are left, so that the ledger keeps the limit."""

    def key_of(number: int, day: date) -> str:
        return f"relief:{player.pk}:{day}:{number}"

    today, numbers = timezone.localdate(now), range(1, per_day + 1)
    used = {paid.key for paid in paydays.around(today, numbers, key_of) if today in paid.days}
    unused = [key for number in numbers if (key := key_of(number, today)) not in used]
    return unused[: max(per_day - len(used), 0)]
