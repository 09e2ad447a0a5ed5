from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0010_two_players"),
    ]

    operations = [
        migrations.CreateModel(
            name="RoomSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "is_lenient",
                    models.BooleanField(
                        default=False,
                        help_text="Most players know these from other apps. It applies from the next deal. Switched off, each room follows its own options again.",
                        verbose_name="allow four with two and loose wings in all rooms",
                    ),
                ),
            ],
            options={
                "verbose_name": "rules for all rooms",
                "verbose_name_plural": "rules for all rooms",
                "default_permissions": ["view", "change"],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_room_settings")
                ],
            },
        ),
    ]
