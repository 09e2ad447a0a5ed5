"""Checks the ledger, the club, and that a deleted account has left nothing of its own."""

from collections.abc import Iterator
from datetime import datetime

from accounts.auth import deletion
from accounts.club import audit as club
from accounts.coins import audit as ledger
from accounts.models import Player
from game.audit.checks import Check, Rows


def checks(since: datetime | None) -> Iterator[Check]:
    players = Rows.of_players(Player.objects.all())
    yield Check("Balances", players, lambda ids: ledger.balances(ids[0], ids[-1]))
    yield Check("Totals", None, ledger.totals)
    yield Check("Members", None, club.findings)
    yield Check("Deleted accounts", Rows(Player.objects.exclude(deleted_at=None), 500), findings)


def findings(deleted_ids: list[int]) -> Iterator[str]:
    """Name the rows that should have gone with these accounts."""
    for model, names in deletion.own_keys().items():
        for name in names:
            left = model._default_manager.filter(**{f"{name}__in": deleted_ids})
            for player_id in sorted(set(left.values_list(name, flat=True))):
                yield f"Player {player_id} is deleted, but is still in {model._meta.label}."
