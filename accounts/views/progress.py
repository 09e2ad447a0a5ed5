"""The pages of tasks, the daily sign-in, pets and titles."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import levels
from accounts.models import Player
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
    return received(daily_reward.claim(player.pk, timezone.now()).amount)


@button("tasks")
def claim_task(request: HttpRequest, player: Player, task_id: int) -> str:
    return received(tasks.claim(player.pk, task_id, timezone.now()).amount)


@button("tasks")
def claim_all(request: HttpRequest, player: Player) -> str:
    return received(rewards.claim_all(player.pk, timezone.now()))


def received(coins: int) -> str:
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


def ladder(request: HttpRequest) -> HttpResponse:
    steps = enumerate(levels.EXPERIENCE_TO_LEAVE, start=1)
    context: dict[str, object] = {
        "titles": levels.TITLES,
        "levels": [(level, levels.experience_to_reach(level), step) for level, step in steps],
    }
    if (player := viewer(request)) and player.title != levels.TITLES[-1]:
        ahead = levels.title_of(player.title.last_level + 1)
        context |= {"ahead": ahead, "to_go": ahead.experience - player.experience}
    return render(request, "accounts/titles.html", context)
