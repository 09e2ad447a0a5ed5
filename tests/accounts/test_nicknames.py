"""A nickname from the keyboard to the log-in box, and after a rename or a deletion."""

import json
import re
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import emoji
import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client

from accounts import nicknames
from accounts.auth import deletion
from accounts.models import FormerNickname, Player
from game.tables.models import TableRow
from game.tables.state import store
from game.tables.state.snapshot import Stage
from tests.accounts.support import NOON, PASSWORD, client_of, fresh, logged_in_as
from tests.accounts.views.test_login import log_in, register
from tests.game.tables.world import World
from tests.support.players import make_player

KISS = "👩🏻\u200d❤\ufe0f\u200d💋\u200d👨🏿"  # the longest emoji


def rename(boss, player, nickname):
    form = {"nickname": nickname, "reason": "rude"}
    answer = client_of(boss).post(f"/admin/accounts/player/{player.pk}/do/rename/", form)
    assert answer.status_code == 302


def test_every_emoji_is_kept_as_typed_and_counts_as_one_character():
    for typed, facts in emoji.EMOJI_DATA.items():
        if facts["status"] != emoji.STATUS["component"]:
            name = typed * nicknames.LONGEST
            nicknames.validate(name)
            assert nicknames.normalise(name) == name
            assert len(nicknames.key_of(name)) <= nicknames.MOST_UNITS


@pytest.mark.parametrize(
    "name",
    [
        KISS,
        "❤\ufe0f" * 17,
        "a❤\ufe0f\ufe0f",
        "a🐉\u200d",
        "a🐉\u200db",
        "a🐉\u0301",
        "a🏴\U000e0061\U000e007f",
        "a" + "🐉\u200d" * 9 + "🐉",
        "\u200d".join(["👍🏿"] * 4) * 16,
    ],
    ids=ascii,
)
def test_emoji_smuggle_nothing_in(name):
    with pytest.raises(ValidationError):
        nicknames.validate(name)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("🐉🐉斗地主之王天下无敌手🐉🐉",) * 2,
        (KISS * 16,) * 2,
        ("小明❤\ufe0f", "小明❤"),
        ("#\ufe0f\u20e3㊗\ufe0f🈶™\ufe0f",) * 2,
    ],
    ids=["dragons", "longest", "another keyboard", "letters"],
)
def test_what_registers_can_log_in(db, name, typed):
    register(Client(), name)
    player, client = Player.objects.get(nickname=name), Client()
    for page in ("/login/", "/admin/login/"):
        box = re.search(r'name="username"[^>]*maxlength="(\d+)"', client.get(page).text)
        assert int(box[1]) >= len(typed.encode("utf-16-le")) // 2
    log_in(client, typed)
    assert logged_in_as(client) == player.pk
    assert "already has that nickname" in register(Client(), typed, "another-secret-9").text


def test_a_renamed_player_is_told_once(boss):
    client = client_of(player := make_player(KISS * 16, password=PASSWORD))
    rename(boss, player, "<b>" + KISS * 13)
    client.get("/tournaments/", headers={"HX-Request": "true"})
    assert "Log in as “&lt;b&gt;" in client.get("/").text
    assert "Log in as" not in client.get("/").text


def test_an_old_nickname_logs_in_and_tells_the_new_one(boss):
    player, client = make_player("Rude", password=PASSWORD), Client()
    for name in ("Ruder", "Polite"):
        rename(boss, player, name)
    client_of(player).get("/")
    heir = make_player("Rude", password="another-secret-9")
    assert log_in(client, "rude", "wrong").status_code == 200
    log_in(client, "rude")
    assert logged_in_as(client) == player.pk
    assert "Log in as “Polite”" in client.get("/").text
    log_in(client, "rude", "another-secret-9")
    assert logged_in_as(client) == heir.pk

    form = {"current_password": PASSWORD, "understood": "on"}
    assert "not your password" in client.post("/account/delete/", form).text
    assert "already has that nickname" in register(Client(), "Rude").text
    deletion.delete_account(player.pk, NOON)
    assert not FormerNickname.objects.exists()


def test_renames_in_an_older_database_are_remembered(boss):
    player = make_player("a → b", password=PASSWORD)
    for name in ("C → D", "Polite"):
        rename(boss, player, name)
    FormerNickname.objects.all().delete()
    Player.objects.update(must_hear_of_rename=False)
    migration = import_module("accounts.migrations.0004_remember_renames")
    migration.remember_renames(apps, SimpleNamespace(connection=connection))
    assert {former.key for former in player.former_nicknames.all()} == {"a → b", "c → d"}
    assert list(Player.objects.filter(must_hear_of_rename=True)) == [player]


def test_no_table_keeps_an_old_nickname(boss):
    world = World()
    people = [world.sit(make_player(name)) for name in ("Rude One", "Gone One", "Kept One")]
    rude, gone, kept = people
    world.wait_for(lambda: kept.table.stage is Stage.PLAYING)
    for person in people:
        person.send("phrase", key="hello")
    rename(boss, rude.player, "Mid Hand")
    assert (rude.occupant.name, "Rude" in TableRow.objects.get().state) == ("Mid Hand", False)
    world.play(people)
    for person in people:
        person.leave()
    closed_ms = TableRow.objects.get().closed_ms

    rename(boss, rude.player, "Polite")
    deletion.delete_account(gone.player.pk, NOON)

    names = ["Polite", fresh(gone.player).nickname, "Kept One"]
    assert [outcome.occupant.name for outcome in kept.table.outcomes] == names
    assert [line.name for line in kept.table.talk] == names
    row = TableRow.objects.get()
    assert (re.search("Mid Hand|Gone One", row.state), row.closed_ms) == (None, closed_ms)


@pytest.mark.parametrize("form", [{"indent": 2, "sort_keys": True}, {"separators": (" ,", " : ")}])
def test_a_table_is_found_however_its_json_is_laid_out_and_no_other_is_locked(boss, form):
    world = World()
    rude, other = world.sit(make_player("Rude")), world.sit(room="happy")
    rude.send("phrase", key="hello")
    for row in TableRow.objects.all():
        state = json.loads(row.state) | {"redeals": rude.player.pk}
        TableRow.objects.filter(pk=row.pk).update(state=json.dumps(state, **form))
    with mock.patch.object(store, "load", wraps=store.load) as load:
        rename(boss, rude.player, "Polite")
    assert {call.args[0] for call in load.call_args_list} == {rude.table_id} != {other.table_id}
    assert "Rude" not in TableRow.objects.get(pk=rude.table_id).state
