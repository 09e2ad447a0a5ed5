from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal
from django.utils import timezone

from accounts.models import FOR_GOOD, ModerationEntry, ShippedDefault
from accounts.starter_set import MODERATORS
from game.reports import filing, handling
from game.reports.evidence import Evidence
from game.reports.models import Report
from game.tables.state.snapshot import Line
from tests.accounts.support import NOON, at_once, client_of, fresh
from tests.browser.staged_table import PLAIN, StagedTable
from tests.support.hands import store_hand
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
QUEUE = "/admin/reports/report/"


@pytest.fixture
def moderator():
    player = make_player("Warden", is_staff=True)
    player.groups.add(Group.objects.get(name=MODERATORS))
    return player


def a_report(kind="abuse", accused=None, **evidence):
    accused = accused or make_player()
    attached = Evidence((accused.pk,), **evidence)
    return filing.file(make_player().pk, accused.pk, kind, "<i>x</i>", attached, NOON)


def page_of(report):
    return f"{QUEUE}{report.pk}/change/"


def click(client, report, deed, **changes):
    """Sends a form as the page has filled it in."""
    form = client.get(page_of(report)).context["forms"].get(deed, ())
    fields = {field.name: field.value() for field in form}
    return client.post(page_of(report), fields | {"do": deed} | changes, follow=True)


def listed(client, query=""):
    return list(client.get(QUEUE + query).context["cl"].result_list)


def test_the_queue_has_the_waiting_oldest_first(boss):
    first, closed, last = a_report(), a_report(), a_report("name")
    handling.close(closed, Report.Status.DISMISSED, boss, NOON)
    admin = client_of(boss)
    assert listed(admin) == [first, last]
    assert listed(admin, "?state=dismissed") == [closed]
    assert listed(admin, "?state=all") == [last, closed, first]
    assert listed(admin, "?kind__exact=name") == [last]


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_a_reports_page_shows_the_evidence_as_text_and_no_card(boss, language):
    accused = make_player("<i>y</i>")
    hand = store_hand([accused, make_player()], stop_after=4)
    talk = (
        Line(1, 0, 0, accused.pk, "", text="<i>z</i>"),
        Line(2, 0, 0, accused.pk, "", "egg", "", 1),
    )
    report = a_report(accused=accused, hand_id=hand.pk, talk=talk)
    admin = client_of(boss)
    for path in (QUEUE, page_of(report)):
        page = admin.get(path, headers={"Accept-Language": language}).text
        assert [x for x in ("<i>", " style=", "<script>", hand.seed, hand.slug) if x in page] == []
    assert admin.get(QUEUE, {"hand__seed__startswith": "0"}).status_code == 400
    assert ("&lt;i&gt;z" in page, "🥚" in page) == (True, True)


@pytest.mark.parametrize(("kind", "deed"), [("abuse", "mute"), ("collusion", "ban")])
def test_one_click_takes_the_measure_closes_the_report_and_logs_both(moderator, kind, deed):
    report = a_report(kind)
    assert click(client_of(moderator), report, deed).redirect_chain == [(QUEUE, 302)]
    accused, report = fresh(report.accused), fresh(report)
    assert getattr(accused, {"mute": "is_muted", "ban": "is_banned"}[deed])(timezone.now())
    assert (report.status, report.closed_by) == ("upheld", moderator)
    entry = ModerationEntry.objects.get()
    assert (entry.action, entry.reason) == (deed, report.get_kind_display())
    assert LogEntry.objects.get(user=moderator).get_edited_object() == report


def test_a_moderator_renames_with_one_click_at_the_table_too(moderator):
    accused = make_player("Rude Name")
    table, report = StagedTable([accused], *PLAIN), a_report("name", accused)
    click(admin := client_of(moderator), report, "rename")
    assert table.tables.read(table.id).occupant(0).name == f"Player {accused.pk}"
    assert "Rude Name" in admin.get(page_of(report)).text


def test_a_measure_that_fails_leaves_the_report_waiting(boss):
    report, admin = a_report("name"), client_of(boss)
    assert "already has" in click(admin, report, "rename", nickname="boss").text
    assert "is required" in click(admin, report, "ban", reason=" ").text
    assert (fresh(report).status, ModerationEntry.objects.count()) == ("waiting", 0)


def test_of_two_operators_at_once_one_takes_a_measure(transactional_db, boss):
    report, form = a_report(), {"reason": "rude", "hours": 1}
    clicks = [
        partial(client_of(boss).post, page_of(report), form | {"do": deed})
        for deed in ("mute", "ban")
    ]
    assert sorted(answer.status_code for answer in at_once(*clicks)) == [200, 302]
    assert (ModerationEntry.objects.count(), LogEntry.objects.count()) == (1, 1)


def test_reports_are_dismissed_singly_or_together(moderator):
    client, reports = client_of(moderator), [a_report() for _ in range(3)]
    click(client, reports[0], "dismissed")
    assert "already been closed" in click(client, reports[0], "upheld").text
    client.post(QUEUE, {"action": "uphold", "_selected_action": [r.pk for r in reports]})
    assert [fresh(report).status for report in reports] == ["dismissed", "upheld", "upheld"]
    assert (LogEntry.objects.count(), ModerationEntry.objects.count()) == (3, 0)


def test_reading_handling_and_each_measure_have_their_own_permissions(moderator):
    report, reader = a_report("name"), make_player(is_staff=True)
    assert client_of(reader).get(page_of(report)).status_code == 403
    reader.user_permissions.add(Permission.objects.get(codename="view_report"))
    assert click(client_of(reader), report, "dismissed").status_code == 403
    client_of(reader).post(QUEUE, {"action": "dismiss", "_selected_action": report.pk})
    reader.user_permissions.add(Permission.objects.get(codename="handle_report"))
    assert click(client_of(reader), report, "rename", nickname="Other").status_code == 403
    assert fresh(report).status == "waiting"


def test_only_a_superuser_sees_a_report_about_an_operator(moderator, boss):
    report, client = a_report(accused=moderator), client_of(moderator)
    assert (listed(client), listed(client_of(boss))) == ([], [report])
    assert client.post(page_of(report), {"do": "dismissed"}).status_code == 404


def test_moderators_who_were_appointed_before_gain_no_power(moderator):
    Permission.objects.get(codename="view_report").group_set.clear()
    handling.let_moderators_handle()
    assert not fresh(moderator).has_perm("reports.view_report")


@pytest.mark.parametrize("may_ban", [True, False])
def test_an_upgrade_lets_moderators_who_may_ban_rename(moderator, may_ban):
    taken = ["rename_player"] if may_ban else ["rename_player", "ban_player"]
    moderator.groups.get().permissions.remove(*Permission.objects.filter(codename__in=taken))
    ShippedDefault.objects.filter(name="accounts.moderators_rename").delete()
    emit_post_migrate_signal(0, False, "default")
    assert fresh(moderator).has_perm("accounts.rename_player") == may_ban


TIMED = pytest.mark.parametrize(("deed", "end"), [("ban", "banned_until"), ("mute", "muted_until")])


@TIMED
def test_a_measure_from_a_report_lengthens_one_that_stands_and_never_shortens_it(boss, deed, end):
    accused, admin = make_player(), client_of(boss)
    first, second, third = (a_report(accused=accused) for _ in range(3))
    click(admin, first, deed, hours=1)
    click(admin, second, deed, hours=0, reason="worst")
    assert "stands, for good: worst" in admin.get(page_of(third)).text
    assert "a longer one stands" in click(admin, third, deed, hours=1, may_shorten="on").text
    accused = fresh(accused)
    assert (getattr(accused, end), getattr(accused, f"{deed}_reason")) == (FOR_GOOD, "worst")
    assert (fresh(third).status, ModerationEntry.objects.count()) == ("upheld", 2)


@TIMED
def test_the_players_own_form_shortens_a_measure_only_when_told_to(boss, deed, end):
    player, admin = make_player(), client_of(boss)
    path = f"/admin/accounts/player/{player.pk}/do/{deed}/"

    def send(**fields):
        return admin.post(path, {"reason": "rude", **fields})

    assert "may_shorten" not in admin.get(path).text
    send(hours=0)
    assert "stands, for good: rude" in admin.get(path).text
    refused = send(hours=1).text
    assert ("would shorten" in refused, "may_shorten" in refused) == (True, True)
    assert getattr(fresh(player), end) == FOR_GOOD
    send(hours=1, may_shorten="on")
    assert getattr(fresh(player), end) < FOR_GOOD


def test_a_colluder_is_taken_off_the_boards_from_the_report(moderator):
    report, client = a_report("collusion"), client_of(moderator)
    click(client, report, "off-the-boards")
    assert fresh(report.accused).is_off_the_boards
    again = a_report("collusion", report.accused)
    assert list(client.get(page_of(again)).context["forms"]) == ["ban"]
