"""What a finished hand does for its players' experience, tasks and pets."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import F

from accounts.models import Adoption, Player, Task, by_key
from accounts.progress import tasks


class Gain(NamedTuple):
    player: Player
    experience: int
    events: Mapping[str, int]  # by Task.Goal


def report(gains: Sequence[Gain], *, scope: str, now: datetime) -> None:
    """Add a hand's gains, to the players' objects too. Call it with the players locked.

    A hand counts for the tasks that were open to a player while it was played.
    """
    happened = {
        gain.player: {Task.Goal(name): count for name, count in gain.events.items()}
        for gain in gains
    }
    tasks.advance(happened, Task.Scope(scope), now)
    for player, experience, events in gains:
        if experience or not player.has_played:
            player.experience += experience
            player.has_played = player.is_active
            by_key.update([player], ["experience", "has_played"])
        if player.companion_id and (wins := events.get(Task.Goal.WIN, 0)):
            Adoption.objects.filter(pk=player.companion_id).update(wins=F("wins") + int(wins))
