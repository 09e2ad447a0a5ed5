"""What must hold for every page there is, found by walking the URLconf."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from accounts.errands import Errand
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.runtime.process import tables
from tests.support.hands import store_hand
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
ELSEWHERE = ["//other.example/", "/\\other.example/"]
PASSWORD = "a long pass phrase"


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def paths(*, with_admin=True, **values):
    """Each route, with its blanks filled by name; any other gets a 1."""
    for route in routes():
        route = re.sub(r"\(\?P<app_label>[^)]*\)", "accounts", route)
        route = re.sub(r"\(\?P<\w+>[^)]*\)", "1", route).replace("^", "").replace("$", "")
        filled = re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: str(values.get(blank[1], 1)), route)
        if with_admin or not route.startswith("admin/"):
            yield f"/{filled}"


def logged_in(player, **options):
    client = Client(**options)
    client.force_login(player)
    return client


def test_no_page_takes_a_change_without_its_csrf_token():
    client = logged_in(make_player(is_superuser=True, is_staff=True), enforce_csrf_checks=True)
    statuses = {path: client.post(path).status_code for path in paths()}
    assert len(statuses) > 100
    assert {path: status for path, status in statuses.items() if status != 403} == {}


def test_every_page_that_asks_for_a_password_says_so_to_the_queue():
    operator = make_player("Ming", password=PASSWORD, is_superuser=True, is_staff=True)
    reset = f"/admin/accounts/player/{make_player().pk}/do/reset-password/"
    asking = {
        path
        for client in (Client(), logged_in(operator))
        for path in [*paths(with_admin=False), "/admin/login/", reset]
        if b'type="password"' in client.get(path).getvalue()
    }
    assert len(asking) >= 7
    for path in asking:
        assert getattr(resolve(path).func, "errand", None) in (Errand.PASSWORD, Errand.LOG_IN), path


def test_no_page_changes_anything_on_a_get():
    player = make_player()
    table_id = rooms.sit(tables, player, Room.objects.get(slug="novice"))
    client = logged_in(player)
    for path in paths(with_admin=False, slug="novice", table_id=table_id, pk=player.pk):
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        writes = [q["sql"] for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])]
        assert [sql for sql in writes if not re.search("session|throttle", sql)] == [], path


@pytest.mark.parametrize("target", ELSEWHERE)
def test_no_page_redirects_off_the_site(target):
    player = make_player("Ming", password=PASSWORD, is_superuser=True, is_staff=True)
    form = {"next": target, "username": "Ming", "password": PASSWORD, "language": "en"}
    redirects = 0
    for path in [*paths(with_admin=False, slug="novice"), "/admin/login/", "/admin/logout/"]:
        for client in (Client(), logged_in(player)):
            for send in (client.get, client.post):
                response = send(path, form, headers={"referer": target})
                for header in ("Location", "HX-Redirect", "HX-Location"):
                    if onward := response.get(header):
                        redirects += 1
                        onward = urljoin("http://testserver/", onward.replace("\\", "/"))
                        assert urlsplit(onward).netloc == "testserver", path
    assert redirects > 40


@pytest.mark.parametrize("is_own", [True, False])
def test_no_page_shows_a_running_hands_seed_or_record(is_own):
    player, seed = make_player(is_superuser=True, is_staff=True), "5eed" * 16
    hand = store_hand([player] if is_own else [make_player()], stop_after=12, seed=seed)
    client = logged_in(player)
    values = {"slug": hand.slug, "table_id": hand.table_id, "object_id": hand.pk, "pk": player.pk}
    for path in paths(**values):
        if not path.startswith("/admin/") or path.startswith("/admin/game/hand"):
            response = client.get(path)
            assert seed.encode() not in response.getvalue(), path
            assert response.status_code != 200 or hand.slug not in path, path
    over = store_hand([player], seed=seed[::-1])
    assert seed[::-1] in client.get(f"/hands/{over.slug}/record.json").text


def test_no_page_shows_another_players_statement():
    other = make_player(coins=7_654_321)
    store_hand([other])
    grant = re.compile(rb"7,?654,?321")
    assert grant.search(logged_in(other).get("/account/statement/").content)
    for client in (Client(), logged_in(make_player())):
        for path in paths(pk=other.pk, object_id=other.pk):
            response = client.get(path, {"player": other.pk, "id": other.pk})
            assert not grant.search(response.getvalue()), path
