"""A new site's events. Bots fill each field, so no prizes come to more than the fees."""

from datetime import time
from typing import Any

from django.utils import timezone

from game.tournaments.lifecycle import timetable
from game.tournaments.models import Event

_KNOCKOUT = {"format": "knockout", "base_rise": 100, "cut_line": 400, "cut_rise": 300}
_EVENTS: list[tuple[dict[str, Any], list[dict[str, Any]]]] = [
    (
        {
            "name_zh": "三人快速赛",
            "name_en": "Quick Three",
            "least_players": 1,
            "most_players": 3,
            "bot_wait_s": 5,
            "fee": 100,
            "prizes": "200 100",
        },
        [{"rounds": 3}],
    ),
    (
        {
            "name_zh": "十二人晋级赛",
            "name_en": "Knockout Twelve",
            "least_players": 1,
            "most_players": 12,
            "bot_wait_s": 10,
            "fee": 200,
            "prizes": "1200 700 500",
        },
        [
            _KNOCKOUT | {"rounds": 4, "survivors": 6},
            {"rounds": 2, "carry": "scaled"},
            {"rounds": 2},
        ],
    ),
    (
        {
            "name_zh": "每日大奖赛",
            "name_en": "Daily Cup",
            "start": Event.Start.DAILY,
            "daily_at": time(20),
            "least_players": 2,
            "most_players": 30,
            "fee": 300,
            "prizes": "3600 2100 1500 600 600 600",
            "starting_score": 1500,
        },
        [
            _KNOCKOUT | {"rounds": 5, "survivors": 12},
            {"rounds": 3, "carry": "scaled"},
            {"rounds": 3, "carry": "reset"},
        ],
    ),
]


def install() -> None:
    for place, (settings, stages) in enumerate(_EVENTS, 1):
        event = Event.objects.create(position=10 * place, bots_fill=True, **settings)
        for position, stage in enumerate(stages, 1):
            event.stages.create(position=position, **stage)
        timetable.open_next(event, timezone.now())
