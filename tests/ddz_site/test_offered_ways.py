"""No page offers what its reader will be refused. Follows each link, and presses each button."""

from copy import deepcopy
from urllib.parse import urlsplit

import pytest
from django.contrib import messages
from django.db import transaction
from django.test import Client
from django.urls import resolve

from accounts.club.models import Door
from accounts.models import FOR_GOOD
from tests.support.club import enrol, set_site
from tests.support.forms import Page
from tests.support.hands import store_hand
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db
# Besides the front page, those that one comes to by a bookmark, a message or a mistake.
STARTS = (
    *("/", "/login/", "/logout/", "/register/", "/recover/", "/continue/spent/", "/no/such/page/"),
    *("/account/password/", "/account/recovery-code/", "/account/delete/"),
)
READERS = {
    "stranger": lambda: None,
    "guest": lambda: make_player(is_guest=True),
    "guest member": lambda: enrol(make_player(is_guest=True)),
    "applicant": lambda: enrol(make_player(), "waiting"),
    "kept out": lambda: enrol(make_player(), "refused"),
    "banned": lambda: enrol(make_player(banned_until=FOR_GOOD)),
    "banned guest": lambda: make_player(is_guest=True, banned_until=FOR_GOOD),
}
# These would walk the very pages that another case walks.
REPEATS = {
    *((Door.ANYONE, reader) for reader in ("guest member", "applicant", "kept out")),
    (Door.REGISTERED, "kept out"),
    (Door.APPROVAL, "guest member"),
}


def view_of(address):
    return resolve(urlsplit(address).path).view_name


def refusal(address, answer):
    """Says how the site turned this request down, if it did."""
    if answer.status_code >= 400:
        return f"status {answer.status_code}"
    if answer.status_code == 302 and view_of(answer.url) in ("entrance", "login"):
        is_the_way_out = view_of(address) in ("logout", "delete_account", "entrance")
        return "" if is_the_way_out else f"sent to {answer.url}"
    return " ".join(
        str(message)
        for message in messages.get_messages(answer.wsgi_request)
        if message.level >= messages.WARNING
    )


def pressed(client, address, fields):
    """Sends a form as it stands, and undoes what it did."""
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    with transaction.atomic():
        answer = twin.post(address, fields)
        transaction.set_rollback(True)
    return answer


def walk(client):
    """Returns the views that were offered, and the offers that were refused."""
    pages = [client.get(address, follow=True) for address in STARTS]
    tried, refused = set(), []
    for answer in pages:
        if not answer.get("Content-Type", "").startswith("text/html"):
            continue
        page = Page(answer)
        links = [(link, None) for link in page.links if "#" not in link]
        buttons = [(to, form.fields | own) for form in page.forms for to, own in form.buttons]
        for address, fields in links + buttons:
            if (offer := (view_of(address), fields is None)) in tried:
                continue
            tried.add(offer)
            result = client.get(address) if fields is None else pressed(client, address, fields)
            if why := refusal(address, result):
                refused.append(f"{page.address} offers {address}: {why}")
            elif fields is None:
                pages.append(client.get(result.url) if result.status_code == 302 else result)
    return {view for view, _ in tried}, refused


@pytest.mark.parametrize(
    ("door", "reader"),
    [(door, reader) for door in Door.values for reader in READERS if (door, reader) not in REPEATS],
)
def test_no_page_offers_what_its_reader_will_be_refused(settings, door, reader):
    settings.LANGUAGE_CODE = "en"
    player = READERS[reader]()
    store_hand([make_player(), player])
    set_site(door=door)
    client = client_of(player) if player else Client()
    offered, refused = walk(client)
    assert refused == []
    if "banned" in reader:
        assert offered == {"logout"}
        assert "ws-connect" not in client.get("/", follow=True).text
    else:
        assert {"recover", "lobby" if client.get("/").status_code == 200 else "entrance"} <= offered
