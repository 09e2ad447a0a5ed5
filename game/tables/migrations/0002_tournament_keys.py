import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial"), ("tournaments", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="claim",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="claims",
                to="tournaments.tournament",
                to_field="slug",
            ),
        ),
        migrations.AddField(
            model_name="tablerow",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tables",
                to="tournaments.tournament",
                to_field="slug",
            ),
        ),
        migrations.AlterField(
            model_name="tablerow",
            name="venue",
            field=models.CharField(max_length=8, verbose_name="played at"),
        ),
        migrations.RemoveIndex(model_name="opensocket", name="surplus_sockets"),
        migrations.AlterField(
            model_name="opensocket",
            name="process_id",
            field=models.CharField(db_index=True, max_length=12),
        ),
    ]
