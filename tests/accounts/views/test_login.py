from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.auth import guests, registration
from accounts.models import Player
from tests.accounts.support import NOON, PASSWORD, at_once, client_of, fresh, logged_in_as
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
TO_THE_CODE = "/account/recovery-code/?next=%2F"
OFF_SITE = ["https://example.org/", "//example.org", "/\\example.org", "javascript:1", "/\n", "x"]


def register(client, nickname, password=PASSWORD, **more):
    form = {"nickname": nickname, "password": password, "password_again": password, **more}
    return client.post("/register/", form)


def log_in(client, nickname, password=PASSWORD, **more):
    return client.post("/login/", {"username": nickname, "password": password, **more})


def test_registering_logs_in_with_the_starting_grant(client):
    assert register(client, " 小Ｍing ").url == TO_THE_CODE
    player = Player.objects.get(pk=logged_in_as(client))
    assert (player.nickname, player.coins, player.is_guest) == ("小Ming", 5000, False)


@pytest.mark.parametrize(
    ("nickname", "password", "more", "message"),
    [
        ("ＡＬＩＣＥ", PASSWORD, {}, "already has that nickname"),
        ("b", PASSWORD, {}, "2 to 16 characters."),
        ("bo\u200bb", PASSWORD, {}, "invisible"),
        ("bob", "short", {}, "has at least 8"),
        ("bob", "password1", {}, "too easy"),
        ("Bob the Farmer", "bob the farmer", {}, "cannot be the nickname"),
        ("bob", PASSWORD, {"password_again": "other"}, "differ"),
    ],
)
def test_a_bad_registration_says_why(client, nickname, password, more, message):
    make_player("Alice")
    errors = register(client, nickname, password, **more).context["form"].errors
    assert message in errors.as_text()
    assert Player.objects.count() == 1


@pytest.mark.parametrize("keeps_name", [True, False])
def test_a_guest_registers_and_keeps_everything(keeps_name):
    guest = make_player("Visitor", coins=777, experience=95, is_guest=True)
    client, name = client_of(guest), "Visitor" if keeps_name else "Alice"
    register(client, name)
    player = client.get("/login/").context["user"]
    assert (player.pk, player.nickname, player.coins, player.level) == (guest.pk, name, 777, 3)
    assert not player.is_guest
    assert log_in(Client(), name).status_code == 302


def test_a_guest_whose_choice_is_taken_stays_unchanged():
    make_player("Alice", password=PASSWORD)
    guest = make_player("Visitor", is_guest=True)
    client = client_of(guest)
    assert "already has" in register(client, "alice").text
    assert client.get("/login/").context["user"].nickname == "Visitor"
    assert fresh(guest).is_guest


def test_a_registration_sent_twice_ends_logged_in(client):
    register(Client(), "Alice")
    assert register(client, "Alice").url == TO_THE_CODE
    assert logged_in_as(client) == Player.objects.get().pk


def test_one_nickname_asked_for_at_once_is_given_once(transactional_db):
    names = ["alice", "ALICE", "Ａlice", "Alice"]
    opened = at_once(
        *(lambda n=name: registration.open_account(n, password=None, now=NOON) for name in names)
    )
    assert len(opened) == Player.objects.count() == 1


def test_a_guest_is_registered_once(transactional_db):
    guest = guests.create_guest(NOON)
    [winner] = at_once(
        *(lambda n=n: registration.register_guest(guest.pk, n, n, NOON) for n in ("Ann", "Bo"))
    )
    assert fresh(guest).check_password(winner.nickname)


def test_logging_in_ignores_case_and_width(client):
    player = make_player("Alice", password=PASSWORD)
    assert "is wrong" in log_in(client, "Alice", "wrong").text
    assert log_in(client, "ａＬＩＣＥ", next="/titles/?a=1").url == "/titles/?a=1"
    assert logged_in_as(client) == player.pk


@pytest.mark.parametrize("target", OFF_SITE)
def test_next_never_leaves_the_site(client, target):
    assert register(client, "Alice", next=target).url == TO_THE_CODE
    assert log_in(client, "Alice", next=target).url == "/"
    assert client.post("/relief/", {"next": target}).url == "/"


def test_a_guest_is_warned_before_losing_the_account():
    guest = make_player(is_guest=True)
    client = client_of(guest)
    assert "cannot return" in client.get("/login/").text
    assert "cannot return" in client.post("/logout/").text
    assert logged_in_as(client) == guest.pk
    client.post("/logout/", {"sure": ""})
    assert logged_in_as(client) is None


def test_a_link_logs_nobody_out():
    client = client_of(player := make_player())
    client.get("/logout/")
    assert logged_in_as(client) == player.pk
    assert fresh(player).access_changed_at is None


@pytest.mark.parametrize("path", ["/logout/", "/admin/logout/", "/login/"])
def test_every_end_of_a_session_is_flagged_for_the_sockets(path):
    make_player("Other", password=PASSWORD)
    client = client_of(player := make_player(is_staff=True))
    key = client.session.session_key
    client.post(path, {"username": "Other", "password": PASSWORD})
    assert not Session.objects.filter(pk=key).exists()
    assert fresh(player).access_changed_at


def test_a_visit_is_noted_now_and_then_and_renews_the_session(settings):
    yesterday = timezone.now() - timedelta(days=1)
    client = client_of(player := make_player(last_seen_at=yesterday))
    assert settings.SESSION_COOKIE_NAME in client.get("/login/").cookies
    seen = fresh(player).last_seen_at
    assert seen > yesterday
    assert settings.SESSION_COOKIE_NAME not in client.get("/login/").cookies
    assert fresh(player).last_seen_at == seen
