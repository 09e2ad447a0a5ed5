"""Coins from the house: the daily sign-in and tasks."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import levels
from accounts.languages import local_name, reads_chinese
from accounts.models import Player, Transfer
from accounts.progress import daily_reward, pets, rewards, tasks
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


@never_cache
def pet_list(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/pets.html", {"offers": pets.offers(viewer(request))})


@button("pets")
def adopt(request: HttpRequest, player: Player, pet_id: int) -> str:
    adoption = pets.adopt(player.pk, pet_id, timezone.now())
    return _("%(pet)s is yours, and will sit by you at the table.") % {"pet": adoption}


@button("pets")
def take_along(request: HttpRequest, player: Player, pet_id: int) -> str:
    return _("%(pet)s will sit by you at the table.") % {"pet": pets.take_along(player.pk, pet_id)}


@button("pets")
def leave_at_home(request: HttpRequest, player: Player) -> str:
    pets.leave_at_home(player.pk)
    return _("Your pet is resting at home.")


@dataclass(frozen=True)
class Rung:
    title: levels.Title
    last_level: int

    @property
    def name(self) -> str:
        return local_name(self.title)

    @property
    def other_name(self) -> str:
        return self.title.name_en if reads_chinese() else self.title.name_zh

    @property
    def experience(self) -> int:
        return levels.experience_to_reach(self.title.level)


_LAST_LEVELS = (*(title.level - 1 for title in levels.TITLES[1:]), levels.TOP_LEVEL)
_RUNGS = [Rung(*pair) for pair in zip(levels.TITLES, _LAST_LEVELS, strict=True)]
_LEVELS = [
    (level, levels.experience_to_reach(level), to_leave)
    for level, to_leave in enumerate(levels.EXPERIENCE_TO_LEAVE, start=1)
]


def ladder(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"rungs": _RUNGS, "levels": _LEVELS}
    if player := viewer(request):
        ahead = next((rung for rung in _RUNGS if rung.title.level > player.level), None)
        context["title_name"] = local_name(player.title)
        if ahead:
            context |= {"ahead": ahead, "to_go": ahead.experience - player.experience}
    return render(request, "accounts/titles.html", context)
