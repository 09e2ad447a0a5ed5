import re
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from game import audit
from game.audit import accounts
from game.reports import evidence, filing, handling
from game.reports.audit import findings
from game.reports.models import Report, ReportedLine
from game.tables.play import ending, talk
from tests.accounts.support import NOON, PASSWORD, at_once, client_of, fresh
from tests.browser.staged_table import PLAIN, PrivateTable
from tests.support.hands import store_hand
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return [make_player(name, password=PASSWORD) for name in ("Ann", "Bob", "Cy")]


def say(table, seat, text):
    table.change(lambda draft: talk.say_text(draft, draft.table.occupant(seat).player_id, text))


class Form:
    def __init__(self, reporter, **query):
        self.client = client_of(reporter)
        self.page = self.client.get("/report/", query)

    def send(self, accused, kind="abuse", **more):
        fields = {"evidence": self.page.context["seal"], "accused": accused.pk, "kind": kind}
        return self.client.post("/report/", fields | more)


def said(report):
    return list(report.lines.order_by("number").values_list("speaker__nickname", "text"))


def test_from_a_seat_the_hand_and_the_talk_are_attached_even_if_pushed_out(people, monkeypatch):
    monkeypatch.setattr(talk, "LINES_KEPT", 2)
    (ann, bob, _), table = people, PrivateTable(people, *PLAIN)
    say(table, 1, "rude")
    form = Form(ann, player=bob.pk, table=table.id)
    say(table, 2, "calm down")
    say(table, 1, "la la")
    assert form.send(bob, note=" again ").url == "/account/reports/"
    report = Report.objects.get()
    assert (report.reporter, report.accused, report.note) == (ann, bob, "again")
    assert report.hand_id == table.tables.read(table.id).hand.id
    assert said(report) == [("Bob", "rude"), ("Cy", "calm down"), ("Bob", "la la")]
    assert "Waiting" in form.client.get("/account/reports/").text
    assert "Ann" not in client_of(bob).get("/account/reports/").text


@pytest.mark.parametrize("allows_watching", [True, False])
def test_talk_goes_only_to_one_who_could_hear_it(people, allows_watching):
    table = PrivateTable(people, *PLAIN, allows_watching=allows_watching)
    say(table, 1, "rude")
    attached = Form(make_player(), player=people[1].pk, table=table.id).page.context["attached"]
    assert (bool(attached.talk), bool(attached.hand_id)) == (allows_watching, allows_watching)


def test_talk_that_a_block_hides_reaches_the_operator_but_not_the_form(people):
    (ann, bob, cy), table = people, PrivateTable(people, *PLAIN)
    say(table, 1, "rude")
    say(table, 2, "calm down")
    for listener, speaker in ((ann, bob), (bob, cy)):
        table.change(partial(talk.hide_from, listener_id=listener.pk, speaker_id=speaker.pk))
    form = Form(ann, player=bob.pk, table=table.id)
    [line] = evidence.unsealed(form.page.context["seal"], ann.pk).talk
    assert (line.text, line.unheard_by) == ("calm down", ())
    form.send(bob)
    assert said(Report.objects.get()) == [("Bob", "rude"), ("Cy", "calm down")]


def test_from_a_replay_any_other_person_of_the_hand_can_be_named(people):
    (ann, bob, cy), hand = people, store_hand(people)
    assert f"/report/?hand={hand.slug}" in client_of(ann).get(f"/hands/{hand.slug}/").text
    form = Form(ann, hand=hand.slug)
    for outsider in (ann, make_player()):
        assert "accused" in form.send(outsider).context["form"].errors
    form.send(cy, "collusion")
    assert list(form.page.context["form"].suspects) == [bob, cy]
    assert Report.objects.values_list("accused", "kind", "hand").get() == (
        cy.pk,
        "collusion",
        hand.pk,
    )


def test_from_a_profile_only_a_name_unless_the_two_have_played(people):
    ann, bob, _ = people
    form = Form(ann, player=bob.pk)
    assert "kind" in form.send(bob, "abuse").context["form"].errors
    form.send(bob, "name")
    hand = store_hand([ann, bob])
    store_hand([bob])
    Form(ann, player=bob.pk).send(bob, "abuse")
    reports = Report.objects.order_by("pk").values_list("kind", "nickname", "hand")
    assert list(reports) == [("name", "Bob", None), ("abuse", "Bob", hand.pk)]


def test_the_button_is_for_other_people_and_for_those_logged_in(people):
    ann, bob, _ = people
    for path in (f"/players/{bob.pk}/", f"/players/{bob.pk}/card/"):
        clients = (client_of(ann), client_of(bob), Client())
        assert ["/report/" in each.get(path).text for each in clients] == [True, False, False]


def test_what_cannot_be_reported(people):
    ann, bob, _ = people
    alone, running = store_hand([ann]), store_hand([bob], stop_after=3)
    for query, status in [
        ({"player": ann.pk}, 403),
        ({"hand": alone.slug}, 403),
        ({"hand": running.slug}, 404),
        ({"hand": "\x00"}, 404),
        ({"player": "9" * 30}, 404),
        ({"player": "x"}, 404),
    ]:
        assert Form(ann, **query).page.status_code == status, query


def test_evidence_cannot_be_altered_or_borrowed(people):
    ann, bob, cy = people
    form = Form(ann, player=bob.pk)
    assert "out of date" in form.send(bob, "name", evidence="x" + form.page.context["seal"]).text
    form.client = client_of(cy)
    assert "out of date" in form.send(bob, "name").text
    assert not Report.objects.exists()


def test_a_report_sent_twice_at_once_is_one(transactional_db, people):
    ann, bob, _ = people
    send = partial(filing.file, ann.pk, bob.pk, "name", "", evidence.Evidence((bob.pk,)), NOON)
    assert at_once(send, send) == [Report.objects.get()] * 2


def test_a_day_allows_only_so_many_and_the_form_keeps_what_was_typed(people, monkeypatch):
    monkeypatch.setattr(filing, "MOST_IN_A_DAY", 1)
    ann, bob, _ = people
    form = Form(ann, player=bob.pk)
    form.send(bob, "name")
    page = form.send(bob, "name", note="one more thing").text
    assert ("try again tomorrow" in page, "one more thing" in page) == (True, True)
    assert Report.objects.count() == 1


def delete_own_account(player):
    client_of(player).post("/account/delete/", {"current_password": PASSWORD, "understood": "on"})
    assert not fresh(player).is_active


def test_an_open_report_outlives_the_account_with_no_name_until_it_is_closed(people, boss):
    (ann, bob, cy), table = people, PrivateTable(people, *PLAIN)
    say(table, 0, "you fools")
    say(table, 1, "ANN别骂了, annoying")
    late = Form(cy, player=ann.pk, table=table.id)
    Form(bob, player=ann.pk, table=table.id).send(ann, note="Ann swore")
    table.change(ending.void)
    delete_own_account(ann)
    assert "has been deleted" in late.send(ann).text
    report, number, admin = Report.objects.get(), f"#{ann.pk}", client_of(boss)
    bobs_line = ("Bob", f"{number}别骂了, annoying")
    assert (report.note, said(report)) == (f"{number} swore", [(number, "you fools"), bobs_line])
    path = f"/admin/reports/report/{report.pk}/change/"
    page = admin.get(path)
    assert ("you fools" in page.text, page.context["forms"], bool(report.hand)) == (True, {}, True)
    for text in (page.text, client_of(bob).get("/account/reports/").text):
        assert not re.search(r"\bAnn\b", text)
    assert [*accounts.findings([ann.pk]), *findings([ann.pk])] == []
    assert "has been deleted" in admin.post(path, {"do": "ban"}).text
    admin.post(path, {"do": "upheld"})
    assert (fresh(report).status, said(report)) == ("upheld", [bobs_line])


@pytest.mark.parametrize("is_closed_first", [True, False])
def test_a_closed_report_keeps_nothing_of_a_deleted_account(people, boss, is_closed_first):
    (ann, bob, _cy), table = people, PrivateTable(people, *PLAIN)
    say(table, 0, "Ann speaks")
    say(table, 1, "Bob speaks")
    Form(bob, player=ann.pk, table=table.id).send(ann)
    handling.close(Report.objects.get(), Report.Status.DISMISSED, boss, NOON)
    Form(ann, player=bob.pk, table=table.id).send(bob, note="from Ann")
    table.change(ending.void)
    report = Report.objects.get(accused=bob)
    if not is_closed_first:
        delete_own_account(ann)
        assert (fresh(report).note, len(said(report))) == ("from Ann", 2)
    handling.close(report, Report.Status.UPHELD, boss, NOON)
    if is_closed_first:
        delete_own_account(ann)
    assert (Report.objects.get().note, said(report)) == ("", [("Bob", "Bob speaks")])


def test_the_audit_finds_what_a_report_should_have_let_go(people, boss):
    (ann, bob, _cy), table = people, PrivateTable(people, *PLAIN)
    say(table, 0, "Ann speaks")
    Form(bob, player=ann.pk, table=table.id).send(ann)
    Form(ann, player=bob.pk, table=table.id).send(bob, note="from Ann")
    table.change(ending.void)
    delete_own_account(ann)
    Report.objects.update(closed_at=NOON, nickname="Ann")
    found = {finding.split()[-1] for finding in audit.findings() if "report" in finding}
    assert found == {"nickname.", "note.", "talk."}


def test_a_closed_report_goes_after_90_days_and_a_waiting_one_stays(people, boss):
    (ann, bob, cy), table = people, PrivateTable(people, *PLAIN)
    say(table, 1, "rude")
    Form(ann, player=bob.pk, table=table.id).send(bob)
    handling.close(Report.objects.get(), Report.Status.UPHELD, boss, NOON)
    Form(ann, player=cy.pk).send(cy, "name")
    filing.clear_old(NOON + timedelta(days=89))
    assert Report.objects.count() == 2
    filing.clear_old(NOON + timedelta(days=90))
    assert (
        Report.objects.get().accused,
        ReportedLine.objects.filter(report__accused=bob).count(),
    ) == (cy, 0)
