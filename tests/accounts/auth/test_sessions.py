from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.auth import sessions
from tests.accounts.support import PASSWORD, client_of
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
UNKNOWN = "a" * 32


@pytest.mark.parametrize("value", [UNKNOWN, "x", "\x00" * 32])
def test_a_cookie_that_cannot_be_read_is_left_alone(client, value):
    client.cookies["sessionid"] = value
    assert "sessionid" not in client.get("/login/").cookies


def test_unread_keys_outlast_a_log_in_and_a_log_out_but_do_not_pile_up(client):
    make_player("Ming", password=PASSWORD)
    unread = [f"{number:032}" for number in range(sessions.MOST_KEYS_IN_A_COOKIE)]
    client.cookies["sessionid"] = ".".join(unread)
    client.post("/login/", {"username": "Ming", "password": PASSWORD})
    assert client.cookies["sessionid"].value.split(".") == [Session.objects.get().pk, *unread[:-1]]
    assert client.cookies["sessionid"]["httponly"]
    client.post("/logout/")
    assert client.cookies["sessionid"].value.split(".") == unread[:-1]
    assert not Session.objects.exists()


def test_logging_out_removes_a_cookie_that_holds_nothing_else():
    assert client_of(make_player()).post("/logout/").cookies["sessionid"]["max-age"] == 0


@pytest.mark.parametrize(("is_guest", "days"), [(True, 400), (False, 90)])
def test_a_guests_session_lasts_as_long_as_a_browser_allows(is_guest, days):
    player = make_player(is_guest=is_guest, last_seen_at=timezone.now() - timedelta(days=1))
    assert client_of(player).get("/login/").cookies["sessionid"]["max-age"] == days * 24 * 3600
    assert (Session.objects.get().expire_date - timezone.now()).days == days - 1
