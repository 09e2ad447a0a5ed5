from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_regroup_snapshots")]

    operations = [
        migrations.RemoveConstraint(model_name="claim", name="claim_has_a_place"),
        migrations.RemoveField(model_name="claim", name="event_path"),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("table__isnull", False), ("tournament__isnull", False), _connector="OR"
                ),
                name="claim_has_a_place",
            ),
        ),
    ]
