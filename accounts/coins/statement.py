"""A player's own view of the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from accounts import hooks
from accounts.models import Pet, Player, Reason, Task, Transfer


@dataclass(frozen=True)
class Line:
    row: Transfer
    change: int
    balance: int
    detail: str
    url: str


def rows_of(player: Player) -> QuerySet[Transfer]:
    """Newest first. A union reads the two indexes in order, where OR would sort all his rows."""
    paid, received = Transfer.objects.filter(source=player), Transfer.objects.filter(target=player)
    return paid.union(received, all=True).order_by("-id")


def balance_after(row: Transfer, player: Player) -> int:
    return (row.source_balance if row.source_id == player.pk else row.target_balance) or 0


def lines(player: Player, rows: Sequence[Transfer]) -> list[Line]:
    names = {thing.reference: thing.name for thing in (*Task.objects.all(), *Pet.objects.all())}
    urls = {}
    for links_of in hooks.statement_links:
        for reference, (name, url) in links_of({row.reference for row in rows}).items():
            names[reference], urls[reference] = name, url
    return [
        Line(
            row,
            change=-row.amount if row.source_id == player.pk else row.amount,
            balance=balance_after(row, player),
            detail=names.get(row.reference, row.note),
            url=urls.get(row.reference) or replay_url(row),
        )
        for row in rows
    ]


def replay_url(row: Transfer) -> str:
    return reverse("replay", args=[row.reference]) if row.reason == Reason.HAND else ""
