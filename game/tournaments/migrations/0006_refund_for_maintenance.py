from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_name_the_lists"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="withdrawal",
            field=models.CharField(
                blank=True,
                choices=[
                    ("own", "Withdrew"),
                    ("busy", "In another tournament"),
                    ("banned", "Banned"),
                    ("no_show", "Did not check in"),
                    ("removed", "Removed"),
                    ("downtime", "Refunded for maintenance"),
                ],
                max_length=8,
                verbose_name="withdrawal",
            ),
        ),
    ]
