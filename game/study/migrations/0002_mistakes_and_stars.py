import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0012_every_kind_at_level_one"),
        ("practice", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="mistake_count",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Star",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="star",
                        serialize=False,
                        to="game.handseat",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "starred hand",
                "verbose_name_plural": "starred hands",
            },
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.PositiveSmallIntegerField()),
                ("area", models.CharField(max_length=12)),
                ("cost", models.PositiveIntegerField()),
                (
                    "times_right",
                    models.PositiveSmallIntegerField(
                        default=0, verbose_name="right answers in a row"
                    ),
                ),
                ("due_on", models.DateField(null=True, verbose_name="comes back on")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="game.handseat",
                    ),
                ),
            ],
            options={
                "verbose_name": "mistake to practise",
                "verbose_name_plural": "mistakes to practise",
                "indexes": [
                    models.Index(
                        fields=["player", "times_right", "due_on", "cost"],
                        name="mistakes_by_player",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("seat", "move", "area"), name="one_per_decision"
                    )
                ],
            },
        ),
    ]
