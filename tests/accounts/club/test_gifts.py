import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.club import gifts
from accounts.coins import audit, ledger
from accounts.models import FOR_GOOD, ModerationEntry, Player
from tests.accounts.support import NOON
from tests.support.club import enrol, operator_who_may, set_site
from tests.support.news import words
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db
GIVE = "/admin/club/gift/add/"


def gained():
    return {each.nickname: each.coins - 5000 for each in Player.objects.exclude(coins=5000)}


def preview(client, **fields):
    """The page, and the form that confirms it."""
    form = {"occasion": "New Year", "amount": "100", "group": "listed"} | fields
    page = client.post(GIVE, form)
    confirmation = re.search(r'name="confirmed" value="(\w+)"', page.text)
    return words(page), form | {"confirmed": confirmation[1] if confirmation else ""}


def test_a_gift_is_shown_first_and_paid_once_for_its_occasion():
    make_player("Ann"), make_player("Bo"), make_player("Cy", coins_held=True)
    admin = client_of(operator_who_may("add_gift"))
    page, form = preview(admin, names="Ann, Bo", amount="１，０００")
    assert "2 players will get 1,000 coins each, 2,000 in all. Ann · Bo" in page
    admin.post(GIVE, form | {"amount": "9999"})
    assert gained() == {}
    assert "2 players were paid" in admin.post(GIVE, form, follow=True).text
    page, form = preview(admin, names="Ann, Cy", occasion="new  YEAR")
    assert "paid for this occasion before: 1." in page
    admin.post(GIVE, form)
    assert gained() == {"Ann": 1000, "Bo": 1000, "Cy": 100}
    assert ModerationEntry.objects.filter(reason__icontains="year").count() == 3
    assert (
        "New Year" in client_of(Player.objects.get(nickname="Bo")).get("/account/statement/").text
    )
    assert list(audit.findings()) == []


def test_the_preview_shows_what_each_line_was_taken_for_and_only_that_is_paid(boss):
    ann, admin = make_player("Ann"), client_of(boss)
    page, form = preview(admin, names="#接龙\n1. Ann <b>晚点到")
    assert f"#接龙 No player; left out 1. Ann <b>晚点到 Ann #{ann.pk} Remark: <b>晚点到" in page
    make_player("Ann <b>晚点到")
    admin.post(GIVE, form)
    assert gained() == {}


@pytest.mark.parametrize(
    ("door", "group", "paid"),
    [
        ("anyone", "everyone", "Guest Member Idle"),
        ("anyone", "registered", "Member Idle"),
        ("anyone", "lately", "Guest Member"),
        ("anyone", "members", "Member"),
        ("code", "everyone", "Member"),
    ],
)
def test_a_group_leaves_out_the_banned_the_deleted_and_operators(door, group, paid):
    make_player("Guest", is_guest=True), enrol(make_player("Member"))
    make_player("Idle", last_seen_at=timezone.now() - timedelta(days=8))
    enrol(make_player(banned_until=FOR_GOOD)), make_player(deleted_at=NOON)
    set_site(door=door)
    admin = client_of(operator_who_may("add_gift"))
    admin.post(GIVE, preview(admin, group=group)[1])
    assert gained() == dict.fromkeys(paid.split(), 100)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        (
            {"names": "Ann, Nobody, #99999999999999999999"},
            "No such player: Nobody · No such player: #9999",
        ),
        ({"names": " ,\n"}, "List at least one player."),
        ({"names": "Ann", "group": "everyone"}, "or empty the list."),
        ({"names": "Ann", "amount": "-5"}, "greater than or equal to 1"),
        ({"names": "Ann", "amount": "1,5"}, "Write a whole number"),
        ({"names": "Ann", "amount": "5.000"}, "A dot could be a decimal point"),
    ],
)
def test_a_faulty_form_names_its_fault(boss, fields, fault):
    make_player("Ann")
    page, form = preview(client_of(boss), **fields)
    assert fault in page
    assert not form["confirmed"]


def test_it_takes_its_permission_and_starts_from_the_list_of_players(boss):
    chosen = {"action": "give_coins", "_selected_action": [make_player("A, b").pk]}
    assert ">\nA, b</textarea>" in client_of(boss).post("/admin/accounts/player/", chosen).text
    other = client_of(operator_who_may("view_gift", "view_player", "adjust_player"))
    assert other.post(GIVE, preview(client_of(boss), names="A, b")[1]).status_code == 403
    assert gained() == {}


def test_a_gift_that_was_cut_short_is_finished_by_asking_again(boss, monkeypatch):
    ids, pay = [make_player().pk for _ in range(5)], ledger.pay_each
    monkeypatch.setattr(gifts, "BATCH", 2)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(ledger, "pay_each", lambda rows: 1 / 0 if gained() else pay(rows))
        gifts.give(ids, 7, "x", boss, NOON)
    assert gifts.give(ids, 7, "x", boss, NOON) == 3
    assert list(gained().values()) == [7] * 5


@pytest.mark.django_db(transaction=True)
def test_operators_who_give_at_the_same_moment_pay_each_player_once(boss):
    ids = [make_player().pk for _ in range(10)]

    def give(_):
        try:
            return gifts.give(ids, 7, "x", boss, NOON)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(give, range(4))) == 10
    assert list(gained().values()) == [7] * 10
