import json

import pytest
from django.core.management import CommandError, call_command

from game.hands import export
from game.tables.venues import VENUES
from tests.support.commands import run_command
from tests.support.hands import store_hand, store_void_hand
from tests.support.players import make_player
from tests.support.site import Site

pytestmark = pytest.mark.django_db


def test_it_writes_the_finished_public_hands_and_nothing_of_their_players(
    monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(export, "HANDS_AT_ONCE", 2)
    player = make_player("Xiaoming")
    first, secret, last = (store_hand([player], landlord=seat) for seat in (0, 1, 2))
    monkeypatch.setattr(VENUES["room"], "why_not_replay", lambda hand, _: hand == secret and "No.")
    store_hand([player], venue="private")
    store_hand([player], venue="daily")
    store_hand([player], landlord=None)
    store_void_hand([player])
    store_hand([player], stop_after=5)

    call_command("export", str(file := tmp_path / "hands.jsonl"))
    assert "Wrote 2 hands" in capsys.readouterr().out
    records = [json.loads(line) for line in file.read_text().splitlines()]
    assert [each["actions"] for each in records] == [
        [action.as_dict() for action in hand.actions()] for hand in (first, last)
    ]
    assert set(records[0]) == {"format", "rules", "hands", "bottom", "first", "face_up", "actions"}
    run_command("referee", str(file))
    assert capsys.readouterr().out.count('"finished"') == 2
    call_command("export", "-")
    assert capsys.readouterr().out == file.read_text()


def test_it_overwrites_no_file(tmp_path):
    (file := tmp_path / "precious").write_text("kept")
    with pytest.raises(CommandError, match="File exists"):
        call_command("export", str(file))
    assert file.read_text() == "kept"


@pytest.mark.parametrize("databases", [[], ["ddz.sqlite3"]], ids=["no database", "an empty one"])
def test_where_there_is_no_site_it_says_so_and_makes_nothing(tmp_path, databases):
    for name in databases:
        (tmp_path / name).touch()
    outcome = Site(tmp_path).ddz("export", str(file := tmp_path / "hands.jsonl"))
    assert (outcome.returncode, "no site" in outcome.stderr) == (1, True), outcome.stderr
    assert not file.exists()
    assert [each.name for each in tmp_path.glob("*.sqlite3")] == databases
