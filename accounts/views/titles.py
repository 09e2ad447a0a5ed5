from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import levels
from accounts.languages import local_name, reads_chinese
from accounts.views.common import viewer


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
