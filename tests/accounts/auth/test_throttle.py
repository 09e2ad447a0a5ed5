from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth.models import AnonymousUser

from accounts.auth import guests, throttle
from accounts.auth.throttle import Limit, Throttled
from accounts.models import Player
from tests.accounts.support import NOON, PASSWORD, at_once, client_of, logged_in_as
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
WINDOW = timedelta(minutes=10)


@pytest.fixture
def limit(monkeypatch):
    return lambda name, tries: monkeypatch.setattr(throttle, name, Limit(name, tries, WINDOW))


def test_a_count_ends_with_its_window(rf, limit):
    limit("NEW_GUESTS", 1)
    check = partial(throttle.check, rf.get("/"), throttle.NEW_GUESTS)
    check(now=NOON)
    with pytest.raises(Throttled, match="540 s"):
        check(now=NOON + timedelta(minutes=1))
    check(now=NOON + WINDOW)


def test_a_home_is_one_client_and_its_neighbour_another(rf, limit):
    limit("NEW_GUESTS", 1)
    for address in ("192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8:0:1::1"):
        throttle.check(rf.get("/", REMOTE_ADDR=address), throttle.NEW_GUESTS)
    for address in ("::ffff:192.0.2.1", "2001:db8::2"):
        with pytest.raises(Throttled):
            throttle.check(rf.get("/", REMOTE_ADDR=address), throttle.NEW_GUESTS)


def test_simultaneous_tries_do_not_share_a_place(transactional_db, rf, limit):
    limit("NEW_GUESTS", 3)
    check = partial(throttle.check, rf.get("/"), throttle.NEW_GUESTS)
    assert len(at_once(*[check] * 8, refused=Throttled)) == 3


@pytest.mark.parametrize("path", ["/login/", "/admin/login/"])
def test_wrong_guesses_shut_one_account_to_one_address(client, limit, path):
    limit("WRONG_PASSWORDS", 2)
    alice, bob = (make_player(name, password=PASSWORD, is_staff=True) for name in ("Ali", "Bob"))
    for spelling in ("ali", "ＡLI"):
        assert client.post(path, {"username": spelling, "password": "no"}).status_code == 200
    right = {"username": "Ali", "password": PASSWORD}
    answer = client.post(path, right)
    assert (answer.status_code, logged_in_as(client)) == (429, None)
    assert "Try again in 10 minutes" in answer.text
    assert 0 < int(answer["Retry-After"]) <= 600
    for _ in range(3):
        assert client.post(path, right | {"username": "Bob"}).status_code == 302
    assert logged_in_as(client) == bob.pk
    client.post(path, right, REMOTE_ADDR="192.0.2.9")
    assert logged_in_as(client) == alice.pk


def test_guesses_at_many_accounts_add_up(client, limit):
    limit("LOGINS", 2)
    answers = [client.post("/login/", {"username": n * 2, "password": "x"}) for n in "abc"]
    assert [answer.status_code for answer in answers] == [200, 200, 429]


@pytest.mark.parametrize("path", ["/account/password/", "/account/delete/"])
def test_a_borrowed_browser_cannot_guess_the_password(limit, path):
    limit("KNOWN_WRONG_PASSWORDS", 1)
    client = client_of(make_player(password=PASSWORD))
    client.get(path)
    assert "not your password" in client.post(path, {"current_password": "a"}).text
    assert client.post(path, {"current_password": "b"}).status_code == 429


def test_sign_ups_are_limited_and_htmx_is_told_to_reload(client, limit):
    limit("REGISTRATIONS", 0)
    form = {"nickname": "Alice", "password": PASSWORD, "password_again": PASSWORD}
    answer = client.post("/register/", form, headers={"HX-Request": "true"})
    assert (answer.status_code, answer["HX-Refresh"]) == (429, "true")
    assert "too many tries" in client.get("/register/").text
    assert not Player.objects.exists()


def test_new_guests_are_limited_but_not_returning_ones(client, rf, limit):
    limit("NEW_GUESTS", 1)
    first, second = rf.get("/"), rf.get("/")
    for request in (first, second):
        request.user, request.session = AnonymousUser(), client.session
    assert guests.ensure_player(first) == guests.ensure_player(first)
    with pytest.raises(Throttled):
        guests.ensure_player(second)
