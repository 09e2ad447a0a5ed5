"""Rewrites stored tables. PostgreSQL cannot change rows and their table in one migration."""

import json
from contextlib import suppress
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

PRESENCE = ("away_since_ms", "excused_until_ms", "is_cut_off")
ABSENCE = ("has_left", "escapes", "earlier_escapes")
ESCAPES_TO_LOCK = 4


def regroup(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    claims = apps.get_model("tables", "Claim").objects.using(database)
    for path in set(claims.exclude(event_path="").values_list("event_path", flat=True)):
        claims.filter(event_path=path).update(tournament=slug_in(path))
    tables = apps.get_model("tables", "TableRow").objects.using(database)
    seats = apps.get_model("tournaments", "Seat").objects.using(database)
    for table_id, slug in seats.filter(seat=0, table_id__in=tables.values("pk")).values_list(
        "table_id", "entry__tournament__slug"
    ):
        tables.filter(pk=table_id).update(tournament=slug)
    for table_id in list(tables.values_list("pk", flat=True)):
        row = tables.filter(pk=table_id)
        # A damaged table stays as it is, for an operator to void.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            row.update(state=json.dumps(regrouped(json.loads(row.get().state))))


def regrouped(table: dict[str, Any]) -> dict[str, Any]:
    table["tournament_slug"] = slug_in(table.pop("event_path"))
    table["venue_state"] = table.pop("party")
    for person in (
        *filter(None, table["seats"]),
        *(each["occupant"] for each in table["outcomes"]),
    ):
        person["presence"] = {name: person.pop(name) for name in PRESENCE}
        person["absence"] = absence = {name: person.pop(name) for name in ABSENCE}
        absence["is_counted"] = person.pop("has_escaped")
        if person.pop("is_locked"):  # which now follows from the counts
            absence["earlier_escapes"] = max(ESCAPES_TO_LOCK - absence["escapes"], 0)
    return table


def slug_in(path: str) -> str | None:
    return path.split("/")[-2] if path else None


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_tournament_keys")]

    operations = [migrations.RunPython(regroup)]
