"""Every form of the admin acts once, and a repeat gets the answer to that once."""

import copy
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from functools import partial

import pytest
from cryptography.fernet import Fernet, InvalidToken
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from django.utils import timezone

from accounts.admin import once
from accounts.auth import expiry, login_links
from accounts.club.models import EntryCode
from accounts.models import SentForm
from game.reports import filing
from game.reports.evidence import Evidence
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.runtime.process import tables
from game.tournaments.lifecycle import entries
from tests.accounts.support import PASSWORD, at_once, fresh
from tests.support.club import enrol
from tests.support.events import open_tournament
from tests.support.forms import Page
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db
TYPED = {  # into the fields of these names that a page leaves blank
    **dict.fromkeys(["reason", "occasion", "label", "name", "note"], "Spring"),
    **dict.fromkeys(["amount", "change"], "50"),
    "password": PASSWORD,
    "nickname": "Ming",
    "names": "Ming",
}


@pytest.fixture
def admin(db):
    boss = make_player("Boss", is_staff=True, is_superuser=True)
    return client_of(boss, enforce_csrf_checks=True)


def twin_of(client):
    """The same browser, as it is if the next answer never reaches it."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = copy.deepcopy(client.cookies)
    return twin


def measure(client, player, slug, **typed):
    page = Page(client.get(f"/admin/accounts/player/{player.pk}/do/{slug}/"))
    return page.form.press(reason="prize", **typed)


def seen(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


def send(client, address, fields):
    """Returns the answer, and the tables that were written to."""
    with CaptureQueriesContext(connection) as queries:
        response = twin_of(client).post(address, fields)
    writes = (re.match(r'(?:INSERT INTO|UPDATE|DELETE FROM) "?(\w+)', q["sql"]) for q in queries)
    return response, {write[1] for write in writes if write}


def kind_of(address):
    found = resolve(address.partition("?")[0])
    return "/".join(
        [found.url_name or "", *(found.kwargs.get(key, "") for key in ("slug", "name"))]
    )


def pages_of_the_admin(client, first):
    """Follows the links to one page of each kind."""
    waiting, kinds = [*first, "/admin/"], set()
    for address in waiting:
        if address.startswith("/admin/") and "?" not in address and kind_of(address) not in kinds:
            kinds.add(kind_of(address))
            response = client.get(address.partition("#")[0], follow=True)
            if response.status_code == 200 and "html" in response["Content-Type"]:
                yield (page := Page(response))
                waiting += page.links


def presses_on(page):
    """Every button of every form, and every action of a list, filled in."""
    for form in page.forms:
        blank = {name for name, values in form.fields.items() if not any(values)}
        fields = form.fields | {name: TYPED[name] for name in blank & set(TYPED)}
        for address, own in form.buttons:
            name = kind_of(address).rstrip("/")
            if actions := form.choices.get("action"):
                rows = {"_selected_action": form.choices["_selected_action"]}
                for action in filter(None, actions):
                    yield f"{name} {action}", address, fields | own | rows | {"action": action}
            else:
                deed = own.get("do") or "".join(own)
                yield f"{name} {deed}".strip(), address, fields | own


def test_every_form_acts_once_and_repeats_its_answer(admin):
    now, ming = timezone.now(), enrol(make_player("Ming"), "waiting")
    filing.file(make_player().pk, ming.pk, "name", "rude", Evidence((ming.pk,)), now)
    rooms.sit(tables, make_player(), Room.objects.get(slug="novice"))
    EntryCode.objects.create(label="family")
    night = open_tournament(
        start="once", once_at=now + timedelta(minutes=20), check_in_minutes=30, bots_fill=True
    )
    entries.sign_up(night.pk, make_player().pk, now - timedelta(hours=1))
    tried, acted = set(), set()

    def press_twice(page):
        for name, address, fields in presses_on(page):
            if name in tried:
                continue
            tried.add(name)
            with transaction.atomic():
                first, written = send(admin, address, fields)
                if not first.has_header("Content-Disposition"):
                    second, written_again = send(admin, address, fields)
                    assert (seen(second), written_again) == (seen(first), set()), name
                if written - {SentForm._meta.db_table}:
                    acted.add(name)
                elif first.status_code == 200 and "html" in first["Content-Type"]:
                    press_twice(Page(first))  # it asks first
                transaction.set_rollback(True)

    first = [
        f"/admin/accounts/player/{ming.pk}/change/",
        f"/admin/tournaments/tournament/{night.pk}/change/",
    ]
    for page in pages_of_the_admin(admin, first):
        assert 'type="number"' not in page.text, f"{page.address} needs an AmountField"
        press_twice(page)
    assert len(acted) > 50
    assert acted >= {
        *("tournaments_order//pause", "tournaments_order//call-off", "tournaments_walk_in"),
        *("accounts_player_measure/login-link", "accounts_player_measure/adjust-coins"),
        *("club_gift_add confirmed", "tournaments_club_night create", "tournaments_order//start"),
        *("reports_report_change rename", "club_membership_changelist admit", "tables_void"),
        *("game_room_change _save", "auth_group_delete", "logout"),
    }


def test_a_form_sent_many_times_at_once_acts_once(transactional_db, admin):
    player = make_player(coins=100)
    form = measure(admin, player, "adjust-coins", change=50)
    browsers = [twin_of(admin) for _ in range(5)]
    answers = at_once(*(partial(each.post, *form) for each in browsers))
    for browser, answer in zip(browsers, answers, strict=True):
        assert browser.get(answer["Location"]).text.count("Done: Adjust coins.") == 1
    assert fresh(player).coins == 150
    admin.post(*measure(admin, player, "adjust-coins", change=50))  # from a new page, it is meant
    assert fresh(player).coins == 200


def test_a_login_link_survives_and_is_stored_unreadable(admin):
    form = measure(admin, player := make_player(), "login-link")
    twin_of(admin).post(*form)
    token = re.search(r'id="login-link".* value=".*/(\w{32})/?"', admin.post(*form).text)[1]
    assert login_links.find(token, timezone.now()).player == player

    row = SentForm.objects.get()
    stored = urlsafe_b64encode(bytes.fromhex(row.digest))
    assert token.encode() not in urlsafe_b64decode(row.sealed_answer)
    with pytest.raises(InvalidToken):
        Fernet(stored).decrypt(row.sealed_answer)

    admin.logout()  # and the next person at that computer goes back, and sends it again
    for stranger in (admin, client_of(make_player(is_staff=True))):
        assert token not in stranger.post(*form, follow=True).text
    assert login_links.find(token, timezone.now())


def test_a_late_repeat_says_that_it_did_nothing(admin, monkeypatch):
    form = measure(admin, player := make_player(coins=100), "adjust-coins", change=50)
    admin.post(*form, follow=True)
    monkeypatch.setattr(once, "SAME_PRESS", timedelta(0))
    page = admin.post(*form, follow=True, headers={"referer": "//other.example/"})
    assert "nothing was done this time. The answer then: Done: Adjust coins." in page.text
    assert (page.redirect_chain, fresh(player).coins) == ([("/admin/", 302)], 150)


def test_a_form_whose_process_died_is_not_carried_out_again(admin):
    form = measure(admin, player := make_player(coins=100), "adjust-coins", change=50)
    twin_of(admin).post(*form)
    SentForm.objects.update(sealed_answer="", sent_at=timezone.now() - once.PATIENCE)
    assert "See whether it took effect" in admin.post(*form, follow=True).text
    assert fresh(player).coins == 150

    expiry.clear_expired(timezone.now() + SentForm.KEPT - timedelta(hours=1))
    assert SentForm.objects.exists()
    expiry.clear_expired(timezone.now() + SentForm.KEPT)
    assert not SentForm.objects.exists()


def test_nothing_is_kept_for_a_stranger_or_of_a_download(admin):
    fields = Page(admin.get("/admin/accounts/player/")).form.fields
    for client in (Client(), client_of(make_player())):
        assert client.post("/admin/accounts/player/", fields).status_code == 302
    for _ in range(2):
        assert b"Boss" in admin.post("/admin/accounts/player/export/", fields).getvalue()
    assert not SentForm.objects.exists()
