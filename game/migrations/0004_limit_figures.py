import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0003_venue_is_a_slug"),
    ]

    operations = [
        migrations.AlterField(
            model_name="room",
            name="experience",
            field=models.PositiveSmallIntegerField(
                default=10,
                help_text="A landlord gets double.",
                validators=[django.core.validators.MaxValueValidator(32767)],
                verbose_name="experience for a win",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="position",
            field=models.PositiveSmallIntegerField(
                default=0,
                validators=[django.core.validators.MaxValueValidator(32767)],
                verbose_name="place in the lobby",
            ),
        ),
    ]
