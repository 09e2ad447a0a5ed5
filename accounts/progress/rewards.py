"""All that a player can claim now: the sign-in, and finished tasks."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.coins import ledger
from accounts.models import Player
from accounts.progress import daily_reward, tasks
from accounts.refusals import Refusal


def waiting_coins(player: Player, now: datetime) -> int:
    return coins_in(daily_reward.run_of(player, now), tasks.standings(player, now))


def coins_in(run: list[daily_reward.Day], standings: list[tasks.Standing]) -> int:
    today = daily_reward.today_in(run)
    finished = sum(each.task.reward for each in standings if each.can_claim)
    return finished + (today.coins if today and not today.is_signed else 0)


@transaction.atomic
def claim_all(player_id: int, now: datetime) -> int:
    """Claim all that is due, and return the sum."""
    player = ledger.lock_open_account(player_id)
    finished = [each.task for each in tasks.standings(player, now) if each.can_claim]
    rows = [tasks.claim(player_id, task.pk, now) for task in finished]
    today = daily_reward.today_in(daily_reward.run_of(player, now))
    if today and not today.is_signed:
        rows.append(daily_reward.claim(player_id, now))
    if not rows:
        raise Refusal(_("There is nothing to claim just now."))
    return sum(row.amount for row in rows)
