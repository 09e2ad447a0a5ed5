"""Coins from the house: the daily sign-in and tasks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Economy, Player, Transfer
from accounts.progress import daily_reward, tasks
from accounts.views.common import button, viewer


@never_cache
def task_list(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), timezone.now()
    standings = tasks.standings(player, now)
    context = {
        "daily": [each for each in standings if each.task.is_daily],
        "achievements": [each for each in standings if not each.task.is_daily],
        "sign_in_coins": Economy.current().sign_in_coins,
        "week": daily_reward.last_week(player, now),
    }
    return render(request, "accounts/tasks.html", context)


@button("tasks")
def claim_sign_in(request: HttpRequest, player: Player) -> str:
    return received(daily_reward.claim(player.pk, timezone.now()))


@button("tasks")
def claim_task(request: HttpRequest, player: Player, task_id: int) -> str:
    return received(tasks.claim(player.pk, task_id, timezone.now()))


def received(row: Transfer) -> str:
    return _("You received %(coins)s coins.") % {"coins": f"{row.amount:,}"}
