from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts.auth import deletion, expiry, login_links, registration
from accounts.models import LoginLink, ModerationEntry, Player
from tests.accounts.support import NOON, PASSWORD, at_once, client_of, fresh, logged_in_as
from tests.support.club import enrol, set_site
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
NEW = {"password": "a wholly new phrase", "password_again": "a wholly new phrase"}


def own_link(client):
    return urlsplit(client.post("/account/other-device/").context["link"]).path


def operators_link(operator, player):
    path = f"/admin/accounts/player/{player.pk}/do/login-link/"
    return client_of(operator).post(path, {"reason": "locked out"})


def opened(path, client=None):
    """A browser that has been asked, and has said yes."""
    client = client or Client()
    client.get(path)
    client.answer = client.post(path)
    return client


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_link_asks_first_and_logs_one_more_browser_in(is_guest):
    player = make_player("Ming", is_guest=is_guest)
    phone, previewer = client_of(player), Client()
    path = own_link(phone)
    assert path.split("/")[2] not in str(LoginLink.objects.values())
    assert "Ming" in previewer.get(path).text
    assert logged_in_as(previewer) is None
    laptop = opened(path)
    assert (logged_in_as(laptop), laptop.answer.url) == (player.pk, "/")
    assert phone.get("/account/").status_code == 200
    late = opened(path, previewer)
    assert (logged_in_as(late), late.answer.status_code) == (None, 404)
    assert "Ming" not in late.answer.text
    assert "no longer works" in laptop.get(path).text


def test_on_a_closed_site_a_link_lets_in_a_member_and_no_other():
    member, other = enrol(make_player(is_guest=True)), make_player(is_guest=True)
    paths = [own_link(client_of(player)) for player in (member, other)]
    set_site(door="code")
    assert [opened(path).get("/").status_code for path in paths] == [200, 302]


def test_a_players_own_link_does_not_waive_the_present_password():
    laptop = opened(own_link(client_of(make_player(password=PASSWORD))))
    assert "current_password" in laptop.post("/account/password/", NEW).context["form"].errors


def test_the_qr_code_is_shown_only_for_an_address_that_others_can_open():
    client = client_of(make_player())
    page = client.post("/account/other-device/", headers={"host": "192.168.1.5:8000"})
    assert page.context["link"].startswith("http://192.168.1.5:8000/continue/")
    assert 'class="qr-code"' in page.text
    page = client.post("/account/other-device/", headers={"host": "localhost"})
    assert ("Only this computer" in page.text, 'class="qr-code"' in page.text) == (True, False)


def test_whoever_opens_a_link_is_told_what_it_would_cost():
    phone = client_of(make_player())
    path = own_link(phone)
    assert "you cannot return" in client_of(make_player(is_guest=True)).get(path).text
    assert "logs <bdi>Hong</bdi> out" in client_of(make_player("Hong")).get(path).text
    assert "already logged in" in phone.get(path).text


@pytest.mark.parametrize(("is_from_operator", "minutes"), [(False, 5), (True, 24 * 60)])
def test_a_link_runs_out_and_is_cleared_away(is_from_operator, minutes):
    token = login_links.issue(make_player().pk, NOON, is_from_operator=is_from_operator)
    end = NOON + timedelta(minutes=minutes)
    assert login_links.find(token, end - timedelta(seconds=1))
    assert login_links.use(token, "browser", end) is None
    expiry.clear_expired(end)
    assert not LoginLink.objects.exists()


def test_only_the_same_browser_may_ask_again_and_only_for_a_moment():
    token = login_links.issue(make_player().pk, NOON)
    tries = [("a", 0), ("b", 1), ("a", 2), ("a", 30)]
    results = [bool(login_links.use(token, who, NOON + timedelta(seconds=s))) for who, s in tries]
    assert results == [True, False, True, False]


def test_of_two_browsers_at_once_one_gets_in(transactional_db):
    token = login_links.issue(make_player().pk, NOON)
    links = at_once(*(lambda who=who: login_links.use(token, who, NOON) for who in "ab"))
    assert len(list(filter(None, links))) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda player: login_links.issue(player.pk, NOON),
        lambda player: registration.change_password(player, PASSWORD),
        lambda player: Player.objects.filter(pk=player.pk).update(is_staff=True),
        lambda player: deletion.delete_account(player.pk, NOON),
    ],
    ids=["new link", "new password", "new role", "deletion"],
)
def test_what_voids_a_link(change):
    player = make_player()
    token = login_links.issue(player.pk, NOON)
    change(player)
    assert login_links.use(token, "browser", NOON) is None


def test_an_operators_link_is_logged_and_lets_a_new_password_be_chosen_once(boss):
    player = make_player(password=PASSWORD)
    link = operators_link(boss, player).context["link"]
    entry = ModerationEntry.objects.get()
    assert (entry.action, entry.operator, entry.detail) == ("login_link", boss, "")
    browser = opened(urlsplit(link).path)
    assert browser.answer.url == "/account/password/"
    browser.post("/account/password/", NEW)
    assert fresh(player).check_password(NEW["password"])
    assert "current_password" in browser.get("/account/password/").context["form"].fields


def test_the_waiver_of_the_password_runs_out(boss, monkeypatch):
    browser = opened(urlsplit(operators_link(boss, make_player()).context["link"]).path)
    later = timezone.now() + timedelta(minutes=15)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "current_password" in browser.post("/account/password/", NEW).context["form"].errors


def test_an_operators_link_gives_a_guest_back_as_a_guest(boss):
    guest = make_player(is_guest=True)
    browser = opened(urlsplit(operators_link(boss, guest).context["link"]).path)
    assert (logged_in_as(browser), browser.answer.url) == (guest.pk, "/")


def test_making_a_link_has_its_own_permission_and_does_not_reach_operators(boss):
    operator, player = make_player(is_staff=True), make_player()
    operator.user_permissions.add(Permission.objects.get(codename="view_player"))
    assert operators_link(operator, player).status_code == 403
    operator.user_permissions.add(Permission.objects.get(codename="make_login_link"))
    assert operators_link(operator, boss).status_code == 403
    assert "For your own account" in operators_link(boss, boss).text
    assert not LoginLink.objects.exists()
    assert "link" in operators_link(operator, player).context
