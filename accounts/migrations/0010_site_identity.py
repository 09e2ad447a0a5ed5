"""Moves the secret key into the database, and makes stored sessions independent of it."""

import hashlib
import json
import os
import secrets
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import migrations, models
from django.utils.crypto import salted_hmac

SESSION_SALT = "django.contrib.sessions.SessionStore"
PASSWORD_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
BATCH = 500


def take_keys(connection: Any) -> list[str]:
    """Return every key that the site may have had, the likeliest first."""
    keys, folders = [], [settings.DATA_DIR]
    if "ddz_backup" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute("SELECT secret_key FROM ddz_backup")
            keys += [key for (key,) in cursor.fetchall()]
            cursor.execute("DROP TABLE ddz_backup")
    keys.append(os.environ.get("DDZ_SECRET_KEY"))
    if connection.vendor == "sqlite":
        folders.insert(0, Path(connection.settings_dict["NAME"]).parent)
    files = [folder / "secret_key" for folder in folders]
    keys += [file.read_text().strip() for file in files if file.is_file()]
    return [key for key in keys if key]


def read_unchecked(signed: str) -> Any:
    """Return a session's contents whatever key signed them: only the site writes its database."""
    payload = signed.partition(":")[0]
    with suppress(ValueError, zlib.error):
        data = signing.b64_decode(payload.removeprefix(".").encode())
        return json.loads(zlib.decompress(data) if payload.startswith(".") else data)
    return {}


def key_that_signed(signed: str, keys: list[str]) -> str | None:
    for key in keys:
        with suppress(signing.BadSignature):
            signing.Signer(key=key, salt=SESSION_SALT).unsign(signed)
            return key
    return None


def restamped(contents: dict[str, Any], player: Any, keys: list[str]) -> dict[str, Any]:
    """Return the session with a stamp that needs no key, or nothing if it had already ended."""
    # A guest has never had another password, so a guest's session is good without the key.
    is_good = player and (
        player.is_guest
        or contents.get("_auth_user_hash")
        in [
            salted_hmac(PASSWORD_SALT, player.password, key, algorithm="sha256").hexdigest()
            for key in keys
        ]
    )
    if not is_good:
        return {}
    return contents | {"_auth_user_hash": hashlib.sha256(player.password.encode()).hexdigest()}


def carry_over(apps: Any, schema_editor: Any) -> None:
    alias, keys = schema_editor.connection.alias, take_keys(schema_editor.connection)
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    players = apps.get_model("accounts", "Player").objects.using(alias).only("password", "is_guest")
    newest_first = list(sessions.order_by("-expire_date").values_list("pk", flat=True))
    key_in_use = None
    for start in range(0, len(newest_first), BATCH):
        batch = list(
            sessions.filter(pk__in=newest_first[start : start + BATCH]).order_by("-expire_date")
        )
        contents = [read_unchecked(session.session_data) for session in batch]
        ids = [int(each.get("_auth_user_id", 0)) for each in contents]
        owners = players.in_bulk(ids)
        for session, each, player_id in zip(batch, contents, ids, strict=True):
            key_in_use = key_in_use or key_that_signed(session.session_data, keys)
            session.session_data = json.dumps(restamped(each, owners.get(player_id), keys))
        sessions.bulk_update(batch, ["session_data"])
    if key_in_use:  # else the first start makes one
        apps.get_model("accounts", "SiteIdentity").objects.using(alias).create(
            cookie_tag=secrets.token_hex(4), secret_key=key_in_use
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_sent_forms"), ("sessions", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="SiteIdentity",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("cookie_tag", models.CharField(max_length=16)),
                ("secret_key", models.TextField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunPython(carry_over),
    ]
