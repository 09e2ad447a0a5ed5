from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.auth import deletion
from accounts.club import audit, door, members
from accounts.club.models import EntryCode, Membership, SiteSettings
from accounts.models import Player
from tests.accounts.support import NOON, PASSWORD
from tests.support.club import enrol, set_site
from tests.support.news import OpenPage
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db


def is_in(client):
    return client.get("/titles/").status_code == 200


def register(client, onward=""):
    form = {"nickname": "Ming", "password": PASSWORD, "password_again": PASSWORD, "next": onward}
    return client.post("/register/", form, follow=True)


@pytest.fixture
def code():
    set_site(door="code")
    return EntryCode.objects.create(code="ABCD2345", label="family", most_uses=1)


@pytest.mark.parametrize(
    ("setting", "admitted"),
    [
        ("anyone", "nobody guest player waiting refused guest-member member operator"),
        ("registered", "player waiting refused member operator"),
        ("code", "guest-member member operator"),
        ("approval", "guest-member member operator"),
    ],
)
def test_who_may_come(setting, admitted, django_assert_num_queries):
    set_site(door=setting)
    people = {
        "nobody": None,
        "guest": make_player(is_guest=True),
        "player": make_player(),
        "waiting": enrol(make_player(), "waiting"),
        "refused": enrol(make_player(), "refused"),
        "guest-member": enrol(make_player(is_guest=True)),
        "member": enrol(make_player()),
        "operator": make_player(is_staff=True),
    }
    with django_assert_num_queries(len(people)):
        assert [
            who for who, p in people.items() if door.visit_by(p).is_admitted
        ] == admitted.split()
    ids = {who: player and player.pk for who, player in people.items()}
    out = door.outsiders(ids.values(), SiteSettings.current())
    assert [who for who, pk in ids.items() if pk not in out] == admitted.split()


def test_a_guest_who_registers_comes_to_the_page_that_was_wanted():
    client = client_of(guest := make_player(is_guest=True))
    set_site(door="registered")
    assert "/register/?next=%2Fpets%2F" in client.get("/pets/", follow=True).text
    register(client)
    assert client.get("/entrance/?next=/pets/").url == "/pets/"
    assert Player.objects.get(nickname="Ming") == guest


def test_an_open_pages_request_makes_it_load_again(code, client):
    assert client.post("/play/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "typed",
    ["abcd-2345", " ＡＢＣＤ　２３４５\n", "来玩 https://x.example/entrance/?code=ABCD2345。"],
)
def test_a_code_lets_one_in_as_people_type_it(code, client, typed):
    assert client.post("/entrance/?next=/pets/", {"code": typed}).url == "/pets/"
    assert is_in(client)
    assert Membership.objects.get().code == code
    assert "used up" in (late := Client()).post("/entrance/", {"code": typed}).text
    assert not is_in(late)
    assert Player.objects.count() == 1


def test_fetching_a_codes_link_uses_nothing_up(code, client):
    assert 'value="ABCD2345"' in client.get("/entrance/?code=ABCD2345").text
    assert EntryCode.objects.get().uses == Player.objects.count() == 0


@pytest.mark.parametrize("spoilt", [{"is_withdrawn": True}, {"expires_at": NOON - timedelta(9999)}])
def test_a_spent_code_is_refused_even_once_it_has_been_checked(code, spoilt):
    EntryCode.objects.update(**spoilt)
    with pytest.raises(members.CodeSpent):
        members.redeem(make_player().pk, code, timezone.now())
    assert not Membership.objects.exists()


def test_a_code_neither_counts_a_member_twice_nor_undoes_a_refusal(code):
    members.redeem(enrol(make_player()).pk, code, NOON)
    client = client_of(enrol(make_player(), "refused"))
    assert "Only an operator" in client.post("/entrance/", {"code": code.code}).text
    assert (is_in(client), EntryCode.objects.get().uses) == (False, 0)


def test_guessing_codes_is_throttled(code, client):
    answers = [client.post("/entrance/", {"code": f"WRONG{n}"}) for n in range(31)]
    assert "no such invitation code" in answers[29].text
    assert answers[30].status_code == 429
    assert "Null characters" in client.post("/entrance/", {"code": "\0"}).text


def test_an_application_waits_for_an_operator(client, boss):
    set_site(door="approval", door_note="Ask <b>Wang</b>")
    assert "Ask &lt;b&gt;Wang" in client.post("/entrance/", {"introduction": "too early"}).text
    register(client)
    for words in ("Ming, from sales", "a second time"):
        page = client.post("/entrance/", {"introduction": words}, follow=True)
    assert "Your application is with the operator" in page.text
    application = Membership.objects.get()
    assert (application.introduction, is_in(client)) == ("Ming, from sales", False)
    members.decide([application.pk], members.Status.ADMITTED, boss, NOON)
    assert is_in(client)
    deletion.delete_account(application.pk, NOON)
    assert not Membership.objects.exists()


def test_the_name_and_the_notice_are_text_in_the_readers_language(client):
    set_site(name_zh="<i>王家</i>", notice_zh="周五<b>见", notice_en="See you <b>Friday")
    page = client.get("/").text
    assert "· &lt;i&gt;王家&lt;/i&gt;</title>" in page
    assert "See you &lt;b&gt;Friday" in page
    assert "Dou Dizhu<" not in page
    assert "周五&lt;b&gt;见" in client.get("/", headers={"Accept-Language": "zh"}).text
    assert client.get("/manifest.webmanifest").json()["name"] == "<i>王家</i>"


def test_a_new_notice_reaches_an_open_page_and_one_who_put_the_last_away(client):
    set_site(notice_en="First")
    client.cookies["notice_read"] = SiteSettings.current().notice_mark
    response = client.get("/rules/")
    assert "First" not in response.text
    page = OpenPage(response)
    page.news()
    assert page.news() == ""
    set_site(notice_en="Second")
    assert "Second" in page.news()
    assert "Second" in client.get("/rules/").text


def test_the_audit(code):
    members.redeem(make_player().pk, code, NOON)
    assert list(audit.findings()) == []
    EntryCode.objects.update(uses=0)
    assert [finding.split()[0] for finding in audit.findings()] == ["Invitation"]
