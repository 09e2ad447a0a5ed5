import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ranked", "0001_initial"),
        ("accounts", "0008_off_the_boards"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("rankedsettings", "allows_one_address", "allows_acquaintances"),
        migrations.AlterField(
            model_name="rankedsettings",
            name="allows_acquaintances",
            field=models.BooleanField(
                default=False,
                help_text="For a club. Otherwise friends never meet, nor do accounts on one Wi-Fi. "
                "Either way, only so much rating can be won from any one person.",
                verbose_name="people who know each other may share a ranked table",
            ),
        ),
        # Stored hands keep the method by which they were rated.
        migrations.AddField("rankedhand", "is_bounded", models.BooleanField(default=False)),
        migrations.AlterField("rankedhand", "is_bounded", models.BooleanField(default=True)),
        migrations.AddField("standing", "takings", models.JSONField(default=list)),
        migrations.AddField("ratingchange", "parts", models.JSONField(null=True)),
        migrations.AlterModelOptions(
            name="standing",
            options={
                "default_permissions": ["view"],
                "permissions": [("reset_rating", "Reset ratings")],
                "verbose_name": "rating",
                "verbose_name_plural": "ratings",
            },
        ),
        migrations.CreateModel(
            name="RatingReset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("after_hand", models.BigIntegerField()),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.moderationentry",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="ranked.season",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
