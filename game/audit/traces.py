"""A deleted account has left nothing of its own.

Its row stays, so nothing cascades. But a key to a player says CASCADE if its row must go with the
account, and PROTECT if it is history, so a new model is checked without being named here.
"""

from collections.abc import Iterator

from django.contrib.admin.models import LogEntry
from django.db.models import CASCADE, ManyToOneRel

from accounts.models import Player
from game.reports import erasing as reports

_OF_A_FORMER_OPERATOR = (LogEntry, Player.groups.through, Player.user_permissions.through)


def findings(deleted_ids: list[int]) -> Iterator[str]:
    yield from reports.findings(deleted_ids)
    for key in Player._meta.get_fields(include_hidden=True):
        if isinstance(key, ManyToOneRel) and key.on_delete is CASCADE:
            model, name = key.field.model, key.field.name
            if model not in _OF_A_FORMER_OPERATOR:
                left = model._default_manager.filter(**{f"{name}__in": deleted_ids})
                for player_id in sorted(set(left.values_list(name, flat=True))):
                    yield f"Player {player_id} is deleted, but is still in {model._meta.label}."
