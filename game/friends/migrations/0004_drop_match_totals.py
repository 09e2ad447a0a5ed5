from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("friends", "0003_sum_matches_from_hands")]

    operations = [migrations.DeleteModel(name="MatchScore")]
