from django.db import migrations


class Migration(migrations.Migration):
    """Every board asks who is banned, which nothing else does."""

    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.RunSQL(
            "CREATE INDEX players_by_ban ON accounts_player (banned_until, id)"
            " WHERE banned_until IS NOT NULL",
            "DROP INDEX IF EXISTS players_by_ban",
        )
    ]
