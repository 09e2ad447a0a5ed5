from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

MOST_SMALL = 32_767
LIMITS = [
    ("game", "Room", "experience", MOST_SMALL),
    ("game", "Room", "position", MOST_SMALL),
    ("game", "HandSeat", "experience", 2**31 - 1),
    ("accounts", "Player", "experience", 2**62),  # which leaves room to add to it
    ("tournaments", "Event", "experience", MOST_SMALL),
    ("tournaments", "Event", "position", MOST_SMALL),
]


def bring_into_range(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """SQLite took any figure, which could then overflow, or not fit PostgreSQL in a restore."""
    alias = schema_editor.connection.alias
    for app, model, field, most in LIMITS:
        rows = apps.get_model(app, model).objects.using(alias)
        rows.filter(**{f"{field}__gt": most}).update(**{field: most})
    # Stages are played in order of position, so they are numbered afresh.
    stages = apps.get_model("tournaments", "Stage").objects.using(alias)
    for event in set(stages.filter(position__gt=MOST_SMALL).values_list("event", flat=True)):
        for position, stage in enumerate(stages.filter(event=event).order_by("position", "pk"), 1):
            stages.filter(pk=stage.pk).update(position=position)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_has_played"),
        ("game", "0004_limit_figures"),
        ("tournaments", "0002_limit_figures"),
    ]

    operations = [migrations.RunPython(bring_into_range, migrations.RunPython.noop)]
