from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def mark_those_who_have_played(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    players.filter(career__isnull=False).update(has_played=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_has_played"),
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(mark_those_who_have_played),
        migrations.RemoveIndex(
            model_name="career",
            name="careers_by_experience",
        ),
        migrations.RemoveIndex(
            model_name="career",
            name="careers_by_coins",
        ),
        migrations.RemoveField(
            model_name="career",
            name="coins",
        ),
        migrations.RemoveField(
            model_name="career",
            name="experience",
        ),
    ]
