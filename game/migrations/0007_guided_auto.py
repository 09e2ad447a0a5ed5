from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_hands_by_status"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="guided_auto",
            field=models.BooleanField(
                default=True,
                help_text="Otherwise auto-play only passes, or leads the lowest card.",
                verbose_name="a bot plays for players on auto-play",
            ),
        ),
    ]
