"""What a finished hand does for a player's career."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import F

from accounts import tasks
from accounts.models import Adoption, Player, Task


def report(
    player: Player, *, experience: int, events: Mapping[str, int], scope: str, now: datetime
) -> None:
    """Call inside the hand's settlement, with the player locked. Updates `player` too.

    `events` counts Task.Goal values, and `scope` is a Task.Scope. A hand counts for the tasks
    that were open to the player while he played it.
    """
    happened = {Task.Goal(name): count for name, count in events.items() if count}
    tasks.advance(player, happened, Task.Scope(scope), now)
    if experience:
        player.experience += experience
        player.save(update_fields=["experience"])
    if player.companion_id and (wins := happened.get(Task.Goal.WIN)):
        Adoption.objects.filter(pk=player.companion_id).update(wins=F("wins") + wins)
