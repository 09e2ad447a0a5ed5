"""Coins from the house: the daily sign-in and tasks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import Player, Transfer
from accounts.progress import daily_reward, rewards, tasks
from accounts.views.common import button, viewer


@never_cache
def task_list(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), timezone.now()
    standings = tasks.standings(player, now)
    context = {
        "daily": [each for each in standings if each.task.is_daily],
        "achievements": [each for each in standings if not each.task.is_daily],
        "run": (run := daily_reward.run_of(player, now)),
        "today": daily_reward.today_in(run),
        "waiting_coins": player and rewards.coins_in(run, standings),
    }
    return render(request, "accounts/tasks.html", context)


@button("tasks")
def claim_sign_in(request: HttpRequest, player: Player) -> str:
    return received(daily_reward.claim(player.pk, timezone.now()))


@button("tasks")
def claim_task(request: HttpRequest, player: Player, task_id: int) -> str:
    return received(tasks.claim(player.pk, task_id, timezone.now()))


@button("tasks")
def claim_all(request: HttpRequest, player: Player) -> str:
    return _received(rewards.claim_all(player.pk, timezone.now()))


def received(row: Transfer) -> str:
    return _received(row.amount)


def _received(coins: int) -> str:
    return _("You received %(coins)s coins.") % {"coins": f"{coins:,}"}
