from django.db import transaction
from django.utils import timezone

from game.tournaments.lifecycle import timetable
from game.tournaments.models import Event, Tournament


@transaction.atomic  # or a running site might open one before its last stage is there
def open_tournament(stages=({"rounds": 1},), *, now=None, **settings):
    """Sets up an event, as an operator would, and returns its first tournament."""
    usual = {"name_zh": "测试赛", "name_en": "Test Cup", "most_players": 3, "fee": 100}
    event = Event.objects.create(**usual | {"prizes": "200 100", "bot_level": "easy"} | settings)
    for position, stage in enumerate(stages):
        event.stages.create(position=position, **stage)
    timetable.open_next(event, now or timezone.now())
    return Tournament.objects.get(event=event)
