import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client

from accounts import moderation
from accounts.auth import recovery, throttle
from accounts.models import Player, RecoveryCode
from tests.accounts.support import NOON, PASSWORD, at_once, client_of, fresh, logged_in_as
from tests.support.club import enrol, set_site
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
NEW = "a wholly new phrase"
OWN_CODE = "/account/recovery-code/"


def code_on(page):
    found = re.search(r'id="recovery-code" readonly value="(.*?)"', page.text)
    return found and found[1]


def recover(client, code, password=NEW):
    form = {"code": code, "password": password, "password_again": password}
    return client.post("/recover/", form, follow=True)


@pytest.fixture
def ming():
    player = make_player("Ming the Bold", password=PASSWORD)
    player.code = recovery.issue(player.pk, NOON)
    return player


def test_registering_shows_a_code_until_it_is_saved_and_stores_only_its_hash(client):
    form = {"nickname": "Ming", "password": NEW, "password_again": NEW, "next": "/pets/"}
    page = client.post("/register/", form, follow=True)
    code = code_on(page)
    assert recovery.owner_of(recovery.read(code)) == Player.objects.get()
    assert code_on(client.get(OWN_CODE)) == code
    stored = serializers.serialize("json", RecoveryCode.objects.all())
    stored += str([session.get_decoded() for session in Session.objects.all()])
    assert code not in stored
    assert recovery.read(code) not in stored
    assert client.post(f"{OWN_CODE}saved/", {"next": page.context["next"]}).url == "/pets/"
    assert code_on(client.get(OWN_CODE)) is None


def test_a_code_sets_a_password_once_logs_others_out_and_is_replaced(client, ming):
    elsewhere = client_of(ming)
    next_code = code_on(recover(client, ming.code))
    assert (logged_in_as(client), fresh(ming).check_password(NEW)) == (ming.pk, True)
    assert elsewhere.get("/account/").status_code == 302
    assert "has been used" in recover(thief := Client(), ming.code, "yet another phrase").text
    assert (logged_in_as(thief), fresh(ming).check_password(NEW)) == (None, True)
    assert code_on(recover(Client(), next_code, PASSWORD)) not in (None, next_code)


def test_a_recovery_sent_twice_ends_logged_in_with_a_good_code(client, ming):
    recover(Client(), ming.code)
    assert recovery.owner_of(recovery.read(code_on(recover(client, ming.code)))) == ming
    assert logged_in_as(client) == ming.pk


def test_clicking_on_does_not_keep_a_spent_code_alive(ming):
    recovery.recover(ming.code, NEW, NOON)
    assert recovery.owner_of(recovery.issue_again(ming.code, NOON + timedelta(seconds=29))) == ming
    assert recovery.spender_of(ming.code, NOON + timedelta(seconds=30)) is None
    with pytest.raises(recovery.UnknownCode):
        recovery.issue_again(ming.code, NOON + timedelta(seconds=30))


def test_of_two_who_use_a_code_at_once_one_succeeds(transactional_db, ming):
    calls = (lambda p=p: (recovery.recover(ming.code, p, NOON), p) for p in (NEW, NEW[::-1]))
    [(_, password)] = at_once(*calls)
    assert fresh(ming).check_password(password)


@pytest.mark.parametrize(
    "typed",
    [
        "0011-ABCD-EFGH-JKMN-PQRS",
        " oOiL abcd\nefgh–jkmn_pqrs ",
        "００１１ＡＢＣＤ，efghjkmnpqrs\u200b",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert recovery.read(typed) == "0011ABCDEFGHJKMNPQRS"


@pytest.mark.parametrize(
    ("change", "password", "message"),
    [
        (lambda code: code[1:], NEW, "has 20 letters"),
        (lambda code: "码" * 20, NEW, "has 20 letters"),
        (lambda code: "A" * 20, NEW, "is wrong"),
        (lambda code: code, "short", "at least 8"),
        (lambda code: code, "ming the bold", "cannot be the nickname"),
    ],
)
def test_a_fault_is_named_and_spends_no_code(client, ming, change, password, message):
    assert message in recover(client, change(ming.code), password).context["form"].errors.as_text()
    assert (logged_in_as(client), recovery.owner_of(ming.code)) == (None, ming)


def test_guessing_is_throttled(client, ming, monkeypatch):
    monkeypatch.setattr(throttle, "RECOVERIES", throttle.Limit("r", 1, throttle.LOGINS.window))
    recover(client, "A" * 20)
    assert recover(client, ming.code).status_code == 429


def test_a_new_code_takes_the_password_and_voids_the_last(ming):
    client = client_of(ming)
    assert "not your password" in client.post(OWN_CODE, {"current_password": NEW}).text
    assert recovery.owner_of(ming.code) == ming
    assert code_on(client.post(OWN_CODE, {"current_password": PASSWORD}, follow=True))
    assert recovery.owner_of(ming.code) is None


def test_the_next_account_in_a_browser_is_not_shown_the_code(ming):
    client = client_of(ming)
    client.post(OWN_CODE, {"current_password": PASSWORD})
    client.force_login(make_player())
    assert code_on(client.get(OWN_CODE)) is None


def test_on_a_closed_site_a_member_recovers_and_an_applicant_gets_a_code(ming):
    enrol(ming)
    set_site(door="approval")
    assert code_on(recover(member := Client(), ming.code))
    assert member.get("/").status_code == 200
    form = {"nickname": "Hong", "password": NEW, "password_again": NEW}
    assert code_on((applicant := Client()).post("/register/", form, follow=True))
    assert applicant.get("/").url == "/entrance/"


def test_a_guest_gets_no_code():
    assert client_of(make_player(is_guest=True)).post(OWN_CODE).url == "/register/"
    assert not RecoveryCode.objects.exists()


def test_no_code_outlives_its_password(ming, boss):
    form = {"current_password": PASSWORD, "password": NEW, "password_again": NEW}
    code = recovery.read(code_on(client_of(ming).post("/account/password/", form, follow=True)))
    assert (recovery.owner_of(ming.code), recovery.owner_of(code)) == (None, ming)
    moderation.reset_password(moderation.Order(ming.pk, boss, "stolen", NOON), PASSWORD)
    assert recovery.owner_of(code) is None
    assert "You have none" in client_of(fresh(ming)).get("/account/").text
