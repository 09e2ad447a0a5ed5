from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def count_finishers(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    finished = (
        apps.get_model("daily", "Attempt")
        .objects.using(alias)
        .filter(deal__day__is_closed=True, is_on_its_day=True, points__isnull=False)
    )
    counts = finished.values_list("deal__day").annotate(models.Count("player", distinct=True))
    days = apps.get_model("daily", "Day").objects.using(alias)
    for when, count in list(counts):
        days.filter(pk=when).update(finishers=count)


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_guests_deals_and_viewings")]

    operations = [
        migrations.AddField(
            model_name="day",
            name="finishers",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.RunPython(count_finishers, migrations.RunPython.noop),
    ]
