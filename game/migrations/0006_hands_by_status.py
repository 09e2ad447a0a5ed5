from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_figures_in_range"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(
                    ("status", "running"), ("status", "redeal"), ("status", "void"), _connector="OR"
                ),
                fields=["status", "id"],
                name="hands_by_status",
            ),
        ),
    ]
