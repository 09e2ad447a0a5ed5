import pytest
from django.core.signing import Signer
from django.test import Client

from tests.game.study.support import Sitting

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.game.study.two_handed_site")]


@pytest.fixture
def table():
    return Sitting(Client(headers={"accept-language": "en"}), "/ending/one/")


def test_two_open_hands_take_turns_with_nobody_between(table):
    assert 'data-card="KS"' in table.page
    assert 'data-place="2"' not in table.page
    assert "Pass" in table.play("33")
    assert len(table.frames) == 2
    assert 'data-card="KS"' in table.play("5")
    assert "Won" in table.play("A")


def test_a_pass_gives_the_other_the_lead(table):
    table.play("5")
    assert "Lost" in table.send("pass")


def test_an_illegal_move_is_named_and_changes_nothing(table):
    before = table.at
    assert "no combination" in table.play("35")
    assert "do not hold" in table.send("play", cards=["KS"])
    assert "must play" in table.send("pass")
    assert table.at == before


def test_a_move_carries_nothing_that_it_does_not_use(table):
    table.play("5")
    table.send("pass", cards=["??"], stand_ins=[14], points=9, times=7)
    assert "Lost" in Sitting(table.client, f"{table.path}?at={table.at}").page
    assert "??" not in str(Signer(salt="practice:one", sep=".").unsign_object(table.at))


def test_undo_takes_back_the_move_and_its_answer(table):
    table.play("33")
    before = table.at
    table.play("5")
    table.send("undo")
    assert (table.at, table.held) == (before, ["AS", "5S"])
    table.send("restart")
    assert len(table.held) == 4


def test_a_selection_is_named_and_hints_and_history_are_given(table):
    assert "Pair" in table.send("preview", cards=["3S", "3H"])
    assert "3S 3H" in table.send("hint")
    table.play("33")
    assert 'data-card="3H"' in table.send("history")


def test_the_address_alone_brings_a_position_back(table):
    table.play("33")
    assert Sitting(Client(), f"/ending/one/?at={table.at}").held == ["AS", "5S"]


def test_a_position_that_was_altered_or_is_of_another_exercise_is_refused(table):
    table.play("33")
    for path, at in [("/ending/two/", table.at), ("/ending/one/", "x" + table.at)]:
        other = Sitting(table.client, f"{path}?at={at}")
        assert len(other.held) == 4
        assert "could not be read" in other.page
        message = {"do": "undo", "at": at}
        assert table.client.post(path, message, content_type="application/json")["HX-Refresh"]


@pytest.mark.parametrize("body", [b"", b"[]", b'{"at": 1, "do": "play"}', b'{"at": "\xff"}'])
def test_what_is_no_command_is_a_bad_request(table, body):
    assert table.client.post(table.path, body, content_type="application/json").status_code == 400
