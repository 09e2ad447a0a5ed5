from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from accounts import nicknames


def remember_renames(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each entry reads "before → after". A nickname may hold an arrow, so work back from today's."""
    alias = schema_editor.connection.alias
    players = apps.get_model("accounts", "Player").objects.using(alias)
    formers = apps.get_model("accounts", "FormerNickname").objects.using(alias)
    entries = apps.get_model("accounts", "ModerationEntry").objects.using(alias)
    renames = entries.filter(action="rename", player__deleted_at=None).order_by("-pk")
    known_as: dict[int, str] = {}
    for pk, nickname, detail in renames.values_list("player", "player__nickname", "detail"):
        known_as[pk] = detail.removesuffix(f" → {known_as.get(pk, nickname)}")
        formers.get_or_create(player_id=pk, key=nicknames.key_of(known_as[pk]))
    players.filter(pk__in=formers.values("player")).update(must_hear_of_rename=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_emoji_and_former_nicknames")]

    operations = [migrations.RunPython(remember_renames, migrations.RunPython.noop)]
