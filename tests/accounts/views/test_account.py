from itertools import pairwise

import pytest
from django.test import Client
from django.urls import path
from hypothesis import given
from hypothesis import strategies as st

from accounts import line_chart
from accounts.coins import ledger
from ddz_site.urls import urlpatterns as site_patterns
from tests.accounts.support import NOON, PASSWORD, client_of, fresh
from tests.support.players import make_player

urlpatterns = [*site_patterns, path("again/<hand>/", lambda request, hand: None, name="replay")]
OWN_PAGES = ["/account/", "/account/statement/", "/account/password/", "/account/delete/"]
OPEN_PAGES = ["/titles/", "/tasks/", "/pets/", "/login/", "/register/"]


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_pages_open_and_keep_a_nickname_as_text(db, language):
    visitor, guest = Client(), client_of(make_player("<i>x</i>", is_guest=True))
    headers = {"Accept-Language": language}
    for page in OPEN_PAGES:
        assert visitor.get(page, headers=headers).status_code == 200
    for page in OWN_PAGES:
        assert visitor.get(page).url == f"/login/?next={page}"
    for page in [*OPEN_PAGES, *OWN_PAGES, "/logout/"]:
        text = guest.get(page, headers=headers, follow=True).text
        assert ("&lt;i&gt;x" in text, "<i>x" in text) == (True, False)


def test_every_change_needs_the_csrf_token(db):
    client = Client(enforce_csrf_checks=True)
    client.force_login(make_player(coins=0))
    for page in ("/relief/", "/logout/", "/tasks/sign-in/", "/pets/1/adopt/", "/account/avatar/"):
        assert client.post(page).status_code == 403


def test_changing_the_password_logs_out_other_devices(db):
    player = make_player(password="the old one")
    here, there = client_of(player), client_of(player)
    form = {"current_password": "the old one", "password": PASSWORD, "password_again": PASSWORD}
    assert here.post("/account/password/", form, follow=True).context["next"] == "/account/"
    assert [client.get("/account/").status_code for client in (here, there)] == [200, 302]
    assert fresh(player).check_password(PASSWORD)
    assert fresh(player).access_changed_at


def test_an_avatar_and_a_voice_come_from_their_sets(db):
    client = client_of(player := make_player())
    client.post("/account/avatar/", {"avatar": "ox"})
    assert "Choose one" in client.post("/account/avatar/", {"avatar": "../x"}, follow=True).text
    assert fresh(player).avatar == "ox"
    for voice in ("woman", "man"):
        client.post("/account/voice/", {"voice": voice})
        assert "Choose one" in client.post("/account/voice/", {"voice": "../x"}, follow=True).text
        assert fresh(player).voice == voice


@pytest.mark.parametrize(
    ("experience", "words"), [(100, "760 XP to go"), (312_280, "at the top level")]
)
def test_the_ladder_shows_the_viewers_place(db, experience, words):
    text = client_of(make_player(experience=experience)).get("/titles/").text
    assert words in text
    assert text.count("You are here") == 1


@pytest.mark.urls(__name__)
def test_the_statement_pages_the_owners_rows_alone(db, django_assert_max_num_queries):
    player, other = make_player(coins=1000), make_player(coins=1000)
    ids = [player.pk, other.pk]
    for hand in range(1, 31):
        sides = ids if hand % 2 else ids[::-1]
        ledger.pay_out(f"h{hand}", [(*sides, hand), (None, other.pk, 7)], ids, NOON)
    client = client_of(player)
    with django_assert_max_num_queries(10):
        first = client.get("/account/statement/")
    last = client.get("/account/statement/?page=99")
    lines = [*first.context["lines"], *last.context["lines"]]
    assert [line.change for line in lines] == [*(n * (-1) ** n for n in range(30, 0, -1)), 1000]
    assert all(new.balance == old.balance + new.change for new, old in pairwise(lines))
    assert [line.url.count("/h30/") for line in (lines[0], lines[-1])] == [1, 0]
    assert len(first.context["chart"].points.split()) == 31


def test_a_chart_has_round_ticks():
    assert line_chart.of([5000]) is None
    assert line_chart.of([5000, 5150, 4900]) == line_chart.Chart(
        "0,667 500,167 1000,1000", [5200, 5100, 5000, 4900]
    )


@given(st.lists(st.integers(0, 10**12), min_size=2, max_size=9))
def test_a_chart_stays_within_its_frame(balances):
    drawn = line_chart.of(balances)
    assert drawn.ticks[0] >= max(balances) >= min(balances) >= drawn.ticks[-1] >= 0
    assert 2 <= len(drawn.ticks) <= 6
    assert all(0 <= int(n) <= line_chart.SIZE for n in drawn.points.replace(",", " ").split())
