from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.levels import TITLES, TOP_LEVEL, experience_to_reach, title_of
from game import wording
from game.engine.stakes import bottom_bonus
from game.engine.variants.two import GRAB_TIMES
from game.pages.rules.pictures import PICTURES
from game.pages.rules.settlements import NAMES, WORKED
from game.rooms.models import RoomSettings

_BOTTOMS = ("4S 9H BJ", "8S 8H KD", "5S 6H 7C", "3H 9H KH", "JS JH JC", "5D 6D 7D", "4C BJ RJ")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    bonuses = [(cards, bottom_bonus(tuple(cards.split()))) for cards in _BOTTOMS]
    context = {
        "is_lenient": RoomSettings.current().is_lenient,
        "pictures": PICTURES,
        "worked": WORKED,
        "farmers": NAMES[1:],
        "bonuses": [
            (cards, wording.CAUSES[bonus.cause], bonus.times) for cards, bonus in bonuses if bonus
        ],
        "grab_times": GRAB_TIMES,
        "titles": [_level(title.level) for title in TITLES],
        "levels": [_level(level) for level in range(1, TOP_LEVEL + 1)],
    }
    return render(request, "pages/rules/rules.html", context)


def _level(level: int) -> dict[str, object]:
    return {"number": level, "experience": experience_to_reach(level), "title": title_of(level)}
