from dataclasses import replace

import pytest
from django.test import Client
from django.utils import timezone

from accounts import moderation
from accounts.auth import known_browsers, registration, throttle
from tests.accounts.support import PASSWORD, client_of, fresh, logged_in_as
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _two_tries(monkeypatch):
    for name in ("WRONG_PASSWORDS", "STRANGERS_WRONG_PASSWORDS", "KNOWN_WRONG_PASSWORDS"):
        monkeypatch.setattr(throttle, name, replace(getattr(throttle, name), tries=2))


@pytest.fixture
def ming():
    return make_player("Ming", password=PASSWORD)


def known_to(*players):
    browser = Client()
    for player in players:
        browser.force_login(player)
        browser.get("/account/")
        browser.post("/logout/")
    return browser


def log_in(browser, nickname="Ming", password=PASSWORD, address="127.0.0.1"):
    form = {"username": nickname, "password": password}
    return browser.post("/login/", form, REMOTE_ADDR=address).status_code


def guess(browser, nickname="Ming"):
    return [log_in(browser, nickname, "guess", f"192.0.2.{number}") for number in range(3)]


def test_strangers_lock_out_only_strangers_even_from_the_owners_address(ming):
    shared_phone = known_to(ming, make_player("Hong", password=PASSWORD))
    assert [log_in(Client(), password="guess") for _ in range(3)] == [200, 200, 429]
    assert log_in(Client(), address="192.0.2.9") == 429
    assert log_in(Client(), "Hong", address="192.0.2.9") == 302
    assert (log_in(shared_phone), logged_in_as(shared_phone)) == (302, ming.pk)


def test_a_nickname_that_nobody_has_is_limited_alike():
    assert guess(Client(), "Nobody") == [200, 200, 429]


def test_a_mark_for_another_account_or_a_made_up_one_is_a_strangers(ming):
    guess(Client())
    other, forger = known_to(make_player(password=PASSWORD)), Client()
    forger.cookies[known_browsers.COOKIE] = known_to(ming).cookies[known_browsers.COOKIE].value[:-1]
    assert (log_in(other), log_in(forger)) == (429, 429)


def test_a_borrowed_browser_gains_no_guesses_by_a_fresh_mark(ming):
    borrowed, answers = client_of(ming), []
    for number in range(3):
        borrowed.cookies.pop(known_browsers.COOKIE, None)
        borrowed.get("/account/")
        answers.append(log_in(borrowed, password="guess", address=f"192.0.2.{number}"))
    assert answers == [200, 200, 429]


def test_after_a_new_password_a_thiefs_browser_cannot_lock_the_owner_out(ming):
    thief = known_to(ming)
    registration.change_password(ming, PASSWORD)
    owner = known_to(fresh(ming))
    guess(Client())
    assert guess(thief) == [200, 200, 429]
    assert log_in(owner) == 302


def test_taking_a_freed_nickname_buys_no_guesses_at_its_former_owner(ming, boss):
    moderation.rename(moderation.Order(ming.pk, boss, "asked", timezone.now()), "Renamed")
    taker, former = known_to(make_player("Ming", password="the taker's own")), known_to(ming)
    guess(Client())
    assert (log_in(taker), logged_in_as(taker)) == (429, None)
    assert log_in(taker, password="the taker's own") == 302
    assert (log_in(former), logged_in_as(former)) == (302, ming.pk)
