"""Daily tasks and achievements. A reward's ledger row is the record that it was claimed."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F, FilteredRelation, Q
from django.utils.translation import gettext as _

from accounts import ledger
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
    """Every task on offer: first those to claim, then those to do, the locked, and the claimed."""
    if player is None:
        tasks = Task.objects.filter(is_offered=True)
        return [Standing(task, 0, task.least_level == 1, False) for task in tasks]
    counts = _counts(player, Q(), now)
    used = ledger.used_keys([_key(player, task, now) for task, _count in counts])
    found = [
        Standing(
            task,
            min(count, task.needed),
            is_unlocked=task.least_level <= player.level,
            is_claimed=_key(player, task, now) in used,
        )
        for task, count in counts
    ]
    return sorted(found, key=lambda each: (each.is_claimed, not each.can_claim))


@transaction.atomic
def claim(player_id: int, task_id: int, now: datetime) -> Transfer:
    player = ledger.lock_open_account(player_id)
    if not (found := _counts(player, Q(pk=task_id), now)):
        raise Refusal(_("That task is not on offer."))
    [(task, count)] = found
    key = _key(player, task, now)
    if ledger.used_keys([key]):
        raise Refusal(_("You have already claimed that reward."))
    task.demand_level(player.level)
    if count < task.needed:
        raise Refusal(_("That task is not finished yet."))
    return ledger.transfer(
        source_id=None,
        target_id=player_id,
        amount=task.reward,
        reason=Reason.TASK,
        key=key,
        reference=task.reference,
        now=now,
    )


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


def _key(player: Player, task: Task, now: datetime) -> str:
    return f"task:{player.pk}:{task.pk}:{task.period(now) or 'once'}"
