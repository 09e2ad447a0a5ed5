import pytest
from django.contrib.admin.models import LogEntry

from accounts.club.models import EntryCode, Membership, SiteSettings
from tests.accounts.support import NOON
from tests.support.club import enrol, operator_who_may, set_site
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db
SITE, MEMBERS = "/admin/club/sitesettings/1/change/", "/admin/club/membership/"


def statuses():
    return dict(Membership.objects.values_list("player__nickname", "status"))


@pytest.mark.parametrize(("keeping", "kept"), [({"keeps_registered": "on"}, ["Old"]), ({}, [])])
def test_closing_the_site_is_logged_and_may_keep_the_registered(keeping, kept):
    make_player("Old"), make_player("Guest", is_guest=True), enrol(make_player("Out"), "refused")
    set_site(maintenance_since=NOON)
    form = {"door": "code", "name_en": "Wang's", **keeping}
    onlooker = client_of(operator_who_may("view_sitesettings"))
    assert (onlooker.get(SITE).status_code, onlooker.post(SITE, form).status_code) == (200, 403)
    page = client_of(operator_who_may("change_sitesettings")).post(SITE, form, follow=True)
    assert "until you make an invitation code" in page.text
    assert "Wang&#x27;s admin" in page.text
    members = Membership.objects.filter(status="admitted", player__is_staff=False)
    assert [member.player.nickname for member in members] == kept
    assert "Who may come: By invitation code" in LogEntry.objects.get().change_message
    assert SiteSettings.current().maintenance_since == NOON


def test_deciding_takes_its_permission_and_is_logged_once(boss):
    ming = enrol(make_player("Ming"), "waiting")
    Membership.objects.update(introduction="<i>hello")
    form = {"action": "admit", "_selected_action": [ming.pk]}
    onlooker = client_of(operator_who_may("view_membership"))
    assert "&lt;i&gt;hello" in onlooker.get(f"{MEMBERS}?status__exact=waiting&q=ＭＩ").text
    assert onlooker.get(f"{MEMBERS}?player__password__startswith=p").status_code == 400
    onlooker.post(MEMBERS, form)
    assert statuses() == {"Ming": "waiting"}
    porter = client_of(operator_who_may("view_membership", "view_player", "decide_membership"))
    porter.post(MEMBERS, form), porter.post(MEMBERS, form)
    assert statuses() == {"Ming": "admitted"}
    assert LogEntry.objects.get().get_edited_object() == ming
    form = {"action": "keep_out", "_selected_action": [ming.pk, boss.pk]}
    porter.post("/admin/accounts/player/", form)
    assert statuses() == {"Ming": "refused"}


def test_a_code_is_stored_plainly_and_shows_its_link(boss):
    admin, add = client_of(boss), "/admin/club/entrycode/add/"
    assert "at least 6" in admin.post(add, {"label": "a", "code": "a-b-c-d"}).text
    page = admin.post(add, {"label": "family", "code": "wang ２０２７"}, follow=True)
    assert "http://testserver/entrance/?code=WANG2027" in page.text
    assert "already exists" in admin.post(add, {"label": "b", "code": "Wang-2027"}).text
    assert EntryCode.objects.get().code in admin.get("/admin/club/entrycode/").text
