import gc
import json

import pytest
from django.test import Client

from game.hands import download
from game.hands.models import Hand
from game.tables.venues import VENUES
from tests.accounts.support import client_of
from tests.support.commands import run_command
from tests.support.hands import store_hand, store_void_hand
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
RECORDS = "/account/hands.jsonl"


def test_the_download_has_every_ended_hand_and_the_referee_reads_it(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(download, "HANDS_AT_ONCE", 2)
    player, other = make_player("小明"), make_player()
    hands = [store_hand([player]), store_hand([other, player], venue="private")]
    hands += [store_hand([player], landlord=None), store_void_hand([player])]
    store_hand([other])
    store_hand([player], stop_after=5)
    client = client_of(player)
    answer = client.get(RECORDS)
    (file := tmp_path / "hands.jsonl").write_bytes(answer.getvalue())
    records = [json.loads(line) for line in file.read_text().splitlines()]
    assert answer["Content-Disposition"].startswith("attachment")
    assert [record["id"] for record in records] == [hand.slug for hand in hands]
    assert client.get(f"/hands/{hands[0].slug}/record.json").json().items() < records[0].items()
    run_command("referee", str(file))
    verdicts = [json.loads(line)["status"] for line in capsys.readouterr().out.splitlines()]
    assert verdicts == ["finished", "finished", "redeal", "unfinished"]


def test_a_hand_that_its_venue_keeps_back_is_left_out(monkeypatch):
    monkeypatch.setattr(download, "HANDS_AT_ONCE", 1)
    monkeypatch.setattr(VENUES["private"], "why_not_replay", lambda hand, player_id: "Not yet.")
    player = make_player()
    _hidden, shown = store_hand([player], venue="private"), store_hand([player])
    assert json.loads(client_of(player).get(RECORDS).getvalue())["id"] == shown.slug


def test_what_has_been_sent_is_freed_without_a_collection():
    def hands_in_memory():
        return sum(type(each) is Hand for each in gc.get_objects())

    store_hand([player := make_player()])
    gc.disable()  # as in the server, which collects only young objects for most of the time
    try:
        before = hands_in_memory()
        assert len(list(download.records_of(player.pk, "en"))) == 1
        assert hands_in_memory() == before
    finally:
        gc.enable()


def test_with_no_hands_or_no_account_there_is_no_file():
    assert client_of(make_player()).get(RECORDS).url == "/account/"
    assert Client().get(RECORDS).url.startswith("/login/")
