"""Daily tasks and achievements. A reward's ledger row is the record that it was claimed."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import F, FilteredRelation, Q

from accounts.models import Player, Task, TaskProgress


def advance(
    player: Player, events: Mapping[Task.Goal, int], scope: Task.Scope, now: datetime
) -> None:
    """Count these events towards the locked player's open tasks."""
    touched = Q(goal__in=events, scope__in=["", scope], least_level__lte=player.level)
    TaskProgress.objects.bulk_create(
        [
            TaskProgress(
                player=player,
                task=task,
                period=task.period(now),
                count=min(count + events[Task.Goal(task.goal)], task.needed),
            )
            for task, count in _counts(player, touched, now)
            if count < task.needed
        ],
        update_conflicts=True,
        unique_fields=["player", "task"],
        update_fields=["period", "count"],
    )


def _counts(player: Player, which: Q, now: datetime) -> list[tuple[Task, int]]:
    """The tasks on offer, each with the player's count for the present period."""
    tasks = (
        Task.objects.filter(which, is_offered=True)
        .alias(own=FilteredRelation("progress", condition=Q(progress__player=player.pk)))
        .annotate(own_count=F("own__count"), own_period=F("own__period"))
    )
    return [
        (task, (task.own_count or 0) if task.own_period == task.period(now) else 0)
        for task in tasks
    ]
