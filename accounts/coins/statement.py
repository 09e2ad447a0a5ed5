"""A player's own view of the ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Pet, Player, Reason, Task, Transfer


@dataclass(frozen=True)
class Line:
    row: Transfer
    change: int
    balance: int
    detail: str
    url: str
    opponent: str = ""


def rows_of(player: Player) -> QuerySet[Transfer]:
    """List the rows, newest first. A union reads two indexes in order, where OR would sort."""
    paid, received = Transfer.objects.filter(source=player), Transfer.objects.filter(target=player)
    return paid.union(received, all=True).order_by("-id")


def balance_after(row: Transfer, player: Player) -> int:
    return (row.source_balance if row.source_id == player.pk else row.target_balance) or 0


def names_by_reference() -> dict[str, str]:
    return {thing.reference: thing.name for thing in (*Task.objects.all(), *Pet.objects.all())}


def lines(
    player: Player, rows: Sequence[Transfer], links: Mapping[str, tuple[str, str]]
) -> list[Line]:
    """Word the rows. `links` has a name and a page for references that this app cannot explain."""
    has_things = any(row.reason in (Reason.TASK, Reason.PET) for row in rows)
    names = names_by_reference() if has_things else {}
    names |= {reference: name for reference, (name, _) in links.items()}
    return [
        Line(
            row,
            change=-row.amount if row.source_id == player.pk else row.amount,
            balance=balance_after(row, player),
            detail=names.get(row.reference, row.note),
            url=links[row.reference][1] if row.reference in links else replay_url(row),
        )
        for row in rows
    ]


def replay_url(row: Transfer) -> str:
    return reverse("replay", args=[row.reference]) if row.reason == Reason.HAND else ""
