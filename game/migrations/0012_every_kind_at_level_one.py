from typing import Any

from django.db import migrations

# As they were shipped. An operator who has changed the stakes may rely on the level.
SHIPPED_RATES = {"four-wilds": 5, "clumped": 2}


def open_at_level_one(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("game", "Room").objects.using(schema_editor.connection.alias)
    for slug, rate in SHIPPED_RATES.items():
        rooms.filter(slug=slug, rate=rate, least_coins=500, least_level=2).update(least_level=1)


class Migration(migrations.Migration):
    dependencies = [("game", "0011_rules_for_all_rooms")]

    operations = [migrations.RunPython(open_at_level_one, migrations.RunPython.noop)]
