import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.nicknames


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_has_played"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="must_hear_of_rename",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="moderationentry",
            name="detail",
            field=models.CharField(blank=True, max_length=513, verbose_name="detail"),
        ),
        migrations.AlterField(
            model_name="player",
            name="nickname",
            field=models.CharField(
                max_length=255,
                unique=True,
                validators=[accounts.nicknames.validate],
                verbose_name="nickname",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="nickname_key",
            field=models.CharField(editable=False, max_length=255, unique=True),
        ),
        migrations.CreateModel(
            name="FormerNickname",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=255)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_nicknames",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
