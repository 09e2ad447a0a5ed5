"""`ddz backup` of a running site, and `ddz restore` of it on either database."""

import asyncio
import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.support.client import TableClient
from tests.support.site import Site
from tests.support.sockets import another_tab, seated

OPERATORS_EDITS = """
from django.contrib.auth.models import Group
from django.db import transaction
from django.utils import timezone
from accounts.coins import ledger
from accounts.models import Player, Reason
from game.rooms.models import Room
from tests.support.players import make_player
Room.objects.filter(slug="expert").delete()
Room.objects.filter(slug="wild").update(name_zh="改名\\t\\\\N 😀")
moderator = make_player("Moderator")
moderator.groups.set(Group.objects.all())
with transaction.atomic():
    for n in range(50):
        ledger.transfer(source_id=None, target_id=moderator.pk, amount=1, key=f"test:{n}",
                        reason=Reason.GRANT, now=timezone.now())
"""
EVERY_ROW = """
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in model._base_manager.values():
        if model.__name__ == "TableRow":  # a restored table draws a new seed
            row["state"] = __import__("json").loads(row["state"]) | {"next_seed": ""}
        print(model.__name__, __import__("json").dumps(row, sort_keys=True, default=str))
"""


def succeed(site, *arguments):
    outcome = site.ddz(*map(str, arguments))
    assert (outcome.returncode, outcome.stderr) == (0, "")
    return outcome.stdout


def refusal(site, *arguments):
    outcome = site.ddz(*map(str, arguments))
    assert (outcome.returncode, outcome.stderr.count("\n")) == (1, 1), outcome.stderr
    return outcome.stderr


def rows_of(site):
    return sorted(succeed(site, "shell", "-v0", "-c", EVERY_ROW).splitlines())


@pytest.fixture(scope="module")
def backup(shared_site, tmp_path_factory):
    """Taken while one guest is in the middle of a hand and others keep playing."""
    file = tmp_path_factory.mktemp("backups") / "site backup?.sqlite3"
    succeed(shared_site, "shell", "-c", OPERATORS_EDITS)

    async def run():
        await (await seated(shared_site.url)).play_hand()
        guest = await seated(shared_site.url, "wild")
        copying = asyncio.ensure_future(asyncio.to_thread(succeed, shared_site, "backup", file))
        while not copying.done():
            await (await seated(shared_site.url, "novice")).play_hand()
        copying.result()
        return guest

    return SimpleNamespace(file=file, guest=asyncio.run(run()))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_restored_site_has_every_row_and_its_guests_play_on(backup, database, tmp_path, request):
    is_moving = database == "postgresql"
    url = request.getfixturevalue("postgres").new_database() if is_moving else ""
    site, digest = Site(tmp_path, DATABASE_URL=url), hashlib.sha256(backup.file.read_bytes())
    succeed(site, "restore", backup.file)
    assert hashlib.sha256(backup.file.read_bytes()).digest() == digest.digest()
    open_tables = site.sql("SELECT state FROM tables_table WHERE closed_ms IS NULL")
    assert {json.loads(state)["next_seed"] for (state,) in open_tables} == {""}
    if is_moving:
        copy = shutil.copy(backup.file, tmp_path / "copy")
        assert rows_of(site) == rows_of(Site(tmp_path, DATABASE_URL=f"sqlite:///{copy}"))
        assert "pg_dump" in refusal(site, "backup", tmp_path / "new")

    async def run():
        tab = TableClient(backup.guest.visitor, backup.guest.table_id)
        guest = await another_tab(tab, site.url)
        assert guest.cards == backup.guest.cards
        await guest.play_hand()
        await (await seated(site.url, "regular")).play_hand()  # new rows get new ids

    site.start()
    try:
        asyncio.run(run())
    finally:
        site.stop()
    assert "Traceback" not in site.log
    assert site.sql("SELECT id FROM game_room WHERE slug = 'expert'") == []
    succeed(site, "audit")


def test_nothing_is_ever_overwritten(shared_site, backup):
    assert backup.file.stat().st_mode & 0o077 == 0
    assert "exists" in refusal(shared_site, "backup", backup.file)
    assert "already has players" in refusal(shared_site, "restore", backup.file)
    assert list(backup.file.parent.iterdir()) == [backup.file]


def test_what_cannot_be_copied_is_refused(backup, tmp_path):
    site, damaged, newer = Site(tmp_path), tmp_path / "damaged", tmp_path / "newer"
    assert "no site" in refusal(site, "backup", tmp_path / "new")
    damaged.write_bytes(backup.file.read_bytes()[:100_000])
    assert "cannot read" in refusal(site, "restore", damaged)
    with closing(sqlite3.connect(shutil.copy(backup.file, newer))) as link, link:
        link.execute("INSERT INTO django_migrations VALUES (NULL, 'game', 'later', '2100-01-01')")
    assert "newer version" in refusal(site, "restore", newer)
