from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_played",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("has_played", True)),
                fields=["-coins", "id", "has_played"],
                name="players_by_coins",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("has_played", True)),
                fields=["-experience", "id", "has_played"],
                name="players_by_experience",
            ),
        ),
    ]
