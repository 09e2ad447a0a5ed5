"""Daily tasks and achievements. A reward's ledger row is the record that it was claimed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.coins import ledger, paydays
from accounts.models import Player, Reason, Task, TaskProgress, Transfer
from accounts.refusals import Refusal


@dataclass(frozen=True)
class Standing:
    task: Task
    count: int
    is_unlocked: bool
    is_claimed: bool

    @property
    def can_claim(self) -> bool:
        return self.is_unlocked and not self.is_claimed and self.count == self.task.needed


def standings(player: Player | None, now: datetime) -> list[Standing]:
    """List the tasks on offer: those to claim, then those to do or locked, then the claimed."""
    tasks = Task.objects.filter(is_offered=True)
    if player is None:
        return [Standing(task, 0, task.least_level == 1, False) for task in tasks]
    counts = _counts([player], tasks, now)
    claimed = _claimed(player, tasks, now)
    found = [
        Standing(
            task,
            min(counts[player.pk, task.pk], task.needed),
            is_unlocked=task.least_level <= player.level,
            is_claimed=task in claimed,
        )
        for task in tasks
    ]
    return sorted(found, key=lambda each: (each.is_claimed, not each.can_claim))


@transaction.atomic
def claim(player_id: int, task_id: int, now: datetime) -> Transfer:
    player = ledger.lock_open_account(player_id)
    task = Task.objects.filter(pk=task_id, is_offered=True).first()
    if task is None:
        raise Refusal(_("That task is not on offer."))
    if _claimed(player, [task], now):
        raise Refusal(_("You have already claimed that reward."))
    task.demand_level(player.level)
    if _counts([player], [task], now)[player.pk, task.pk] < task.needed:
        raise Refusal(_("That task is not finished yet."))
    key = _key(player, task, timezone.localdate(now))
    return ledger.pay(player_id, task.reward, Reason.TASK, key, now, task.reference)


def advance(
    events: Mapping[Player, Mapping[Task.Goal, int]], scope: Task.Scope | None, now: datetime
) -> None:
    """Count each locked player's events towards the open tasks."""
    tasks = Task.objects.filter(scope__in=["", scope or ""], is_offered=True).order_by()
    counts = _counts(events, tasks, now)
    TaskProgress.objects.bulk_create(
        [
            TaskProgress(
                player_id=player.pk,
                task_id=task.pk,
                period=task.period(now),
                count=min(counts[player.pk, task.pk] + happened[Task.Goal(task.goal)], task.needed),
            )
            for player, happened in events.items()
            for task in tasks
            if happened.get(Task.Goal(task.goal))
            and task.least_level <= player.level
            and counts[player.pk, task.pk] < task.needed
        ],
        update_conflicts=True,
        unique_fields=["player", "task"],
        update_fields=["period", "count"],
    )


def _counts(
    players: Iterable[Player], tasks: Iterable[Task], now: datetime
) -> Counter[tuple[int, int]]:
    """Read the present period's counts, by the ids of player and task."""
    periods = {task.pk: task.period(now) for task in tasks}
    rows = TaskProgress.objects.filter(player__in=[player.pk for player in players])
    return Counter(
        {
            (player_id, task_id): count
            for player_id, task_id, period, count in rows.values_list(
                "player", "task", "period", "count"
            )
            if task_id in periods and period == periods[task_id]
        }
    )


def _claimed(player: Player, tasks: Iterable[Task], now: datetime) -> set[Task]:
    today = timezone.localdate(now)
    payments = paydays.around(today, tasks, partial(_key, player))
    return {paid.thing for paid in payments if today in paid.days}


def _key(player: Player, task: Task, day: date) -> str:
    return f"task:{player.pk}:{task.pk}:{day if task.is_daily else 'once'}"
