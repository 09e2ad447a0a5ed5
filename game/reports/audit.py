"""Checks that reports keep nothing that a deleted account should have taken along."""

from collections.abc import Iterator
from datetime import datetime

from accounts.models import Player
from game.audit.checks import Check, Rows
from game.reports.models import Report


def checks(since: datetime | None) -> Iterator[Check]:
    yield Check("Reports", Rows(Player.objects.exclude(deleted_at=None), 500), findings)


def findings(deleted_ids: list[int]) -> Iterator[str]:
    """Name what the reports still hold of these deleted accounts, but should not."""
    closed = Report.objects.exclude(closed_at=None)
    for what, key, reports in (
        ("nickname", "accused", Report.objects.exclude(nickname="")),
        ("note", "reporter", closed.exclude(note="")),
        ("talk", "lines__speaker", closed),
    ):
        left = reports.filter(**{f"{key}__in": deleted_ids}).values_list(key, "pk")
        for player_id, report_id in sorted(set(left)):
            yield f"Player {player_id} is deleted, but report {report_id} still has their {what}."
