from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_boards_read_players"),
    ]

    operations = [
        migrations.AlterField(
            model_name="hand",
            name="venue",
            field=models.CharField(max_length=8, verbose_name="played at"),
        ),
    ]
