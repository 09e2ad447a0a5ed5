"""Checks the ledger, the club, and that a deleted account has left nothing of its own."""

from collections.abc import Iterator
from datetime import datetime

from django.contrib.admin.models import LogEntry
from django.db.models import CASCADE, ManyToOneRel

from accounts.club import audit as club
from accounts.coins import audit as ledger
from accounts.models import Player
from game.audit.checks import Check, Rows, at_one_moment

_OF_A_FORMER_OPERATOR = (LogEntry, Player.groups.through, Player.user_permissions.through)


def checks(since: datetime | None) -> Iterator[Check]:
    balances = at_one_moment(lambda ids: ledger.balances(ids[0], ids[-1]))
    yield Check("Balances", Rows.of_players(Player.objects.all()), balances)
    yield Check("Totals", None, at_one_moment(ledger.totals))
    yield Check("Members", None, at_one_moment(club.findings))
    yield Check("Deleted accounts", Rows(Player.objects.exclude(deleted_at=None), 500), findings)


def findings(deleted_ids: list[int]) -> Iterator[str]:
    """Name the rows that should have gone with these accounts.

    An account's row stays, so nothing cascades. But a key to a player says CASCADE if its row must
    go, and PROTECT if it is history, so a new model is checked without being named here.
    """
    for key in Player._meta.get_fields(include_hidden=True):
        if isinstance(key, ManyToOneRel) and key.on_delete is CASCADE:
            model, name = key.field.model, key.field.name
            if model not in _OF_A_FORMER_OPERATOR:
                left = model._default_manager.filter(**{f"{name}__in": deleted_ids})
                for player_id in sorted(set(left.values_list(name, flat=True))):
                    yield f"Player {player_id} is deleted, but is still in {model._meta.label}."
