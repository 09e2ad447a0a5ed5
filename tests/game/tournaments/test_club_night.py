"""The short form, and the page from which an evening is run."""

import csv
import io
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts.auth import deletion
from game.hands.models import Hand
from game.tournaments.admin import orders
from game.tournaments.admin.club_night import deal_length_here
from game.tournaments.lifecycle import directing
from game.tournaments.models import Event, Tournament
from tests.game.tournaments.lifecycle.test_directing import club_night, play_round
from tests.game.tournaments.simulation import assert_clean_audit, assert_complete, coins_of
from tests.game.tournaments.test_admin import EVENTS, TOURNAMENTS, operator, save
from tests.support.forms import Page
from tests.support.news import words
from tests.support.players import make_player

FORM = f"{EVENTS}club-night/"


@pytest.fixture(autouse=True)
def on_the_simulated_clock(sim, monkeypatch):
    monkeypatch.setattr(orders, "tables", sim.tables)
    monkeypatch.setattr("game.tournaments.admin.tournaments.tables", sim.tables)


def in_days(days):
    return f"{timezone.localtime() + timedelta(days=days):%Y-%m-%dT%H:%M}"


def send(client=None, **changes):
    usual = {"name": "周五", "preset": "heats", "players": 12, "minutes": 60, "fee": 100}
    usual |= {"starts_at": in_days(2), "admission": "anyone", "create": "yes"}
    given = {key: value for key, value in (usual | changes).items() if value is not None}
    return (client or operator("add_event", "view_tournament")).post(FORM, given, follow=True)


def test_the_short_form_shows_its_plan_and_makes_an_event_that_the_long_form_keeps(sim):
    assert send(operator("view_event", "change_event")).status_code == 403
    plan = words(send(create=None))
    assert "about 59 minutes" in plan
    assert "Prizes 600 / 360 / 240" in plan
    assert not Event.objects.filter(name_en="周五").exists()
    page = send(is_weekly="on", has_check_in="on", admission="code", players="１２")
    event = Event.objects.get(name_en="周五")
    assert f"<b>{event.code}</b>" in page.text
    assert (len(event.code), event.start, event.terms().check_in_s) == (6, "weekly", 1800)
    assert LogEntry.objects.get().is_addition()
    assert f"{timezone.localtime(event.tournaments.get().due_at):%Y-%m-%dT%H:%M}" <= in_days(2)
    assert "already set for this time" in send(starts_at=event.tournaments.get().due_at).text
    before = event.terms()
    assert "was changed successfully" in save(event, members=None)
    assert Event.objects.get(pk=event.pk).terms() == before


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        ({"players": 2}, "greater than or equal to 3"),
        ({"fee": "5.000"}, "A dot could be"),
        ({"minutes": 5, "players": 30}, "needs at least 9 minutes"),
        ({"starts_at": "2020-01-01T20:00"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59"}, "Check the year"),
        ({"starts_at": in_days(9), "is_weekly": "on"}, "next seven days"),
        ({"code": "1234"}, "have no effect"),
        ({"admission": "code", "code": "--"}, "letters or digits"),
        ({"admission": "members", "members": "<b>x\n\n"}, "No such player: &lt;b&gt;x"),
        ({"admission": "members", "members": "a\x00b"}, "Null characters"),
    ],
)
def test_a_mistake_is_named(mistake, error):
    assert error in send(**mistake).text
    assert not Event.objects.filter(name_en="周五").exists()


def test_members_are_read_as_people_type_them_and_go_with_their_accounts(sim):
    players = [make_player(name) for name in ("Li Lei", "小明", "Wang, Jr", "ann", "Bob", "阿花")]
    send(admission="members", members="li lei，小明、\r\n\r\n Wang, Jr \nＡＮＮ,bob;阿花\t阿花")
    event = Event.objects.get(name_en="周五")
    assert set(event.members.all()) == set(players)
    assert "Li Lei\n" in operator("change_event").get(f"{EVENTS}{event.pk}/change/").text
    deletion.delete_account(players[0].pk, sim.now)
    assert event.members.count() == 5


def test_members_with_remarks_are_taken_only_once_their_reading_has_been_seen(sim):
    player, client = make_player("小明"), operator("add_event")
    page = send(client, admission="members", members="#接龙\n1. 小明 妈妈")
    assert "Remark: 妈妈" in words(page)
    address, fields = Page(page).form.press("create")
    assert "press again" in client.post(address, fields | {"members": "小明 爸爸"}).text
    assert not Event.objects.filter(name_en="周五").exists()
    client.post(address, fields)
    assert Event.objects.get(name_en="周五").members.get() == player


@pytest.mark.parametrize(("preset", "people"), [("heats", 2), ("knockout", 10)])
def test_a_planned_night_runs_on_real_tables_with_whoever_comes(sim, preset, people):
    send(preset=preset, players=21, minutes=14)
    tournament = Tournament.objects.get(event__name_en="周五")
    sim.enter(tournament, people)
    sim.run_quickly(tournament)
    assert_complete(tournament, -(-people // 3) * 3)
    assert sum(entry.prize for entry in tournament.field()) == 100 * tournament.field_size
    assert_clean_audit()


def test_the_estimate_goes_by_the_sites_own_deals_once_it_has_enough(sim, monkeypatch):
    monkeypatch.setattr("game.tournaments.admin.club_night.LEAST_DEALS", 2)
    tournament = sim.open([{"rounds": 2}])
    sim.enter(tournament, 3)
    for _ in range(2):
        assert deal_length_here() is None
        play_round(sim, tournament)
    Hand.objects.update(started_at=sim.now, ended_at=sim.now + timedelta(seconds=280))
    plan = words(send(create=None, preset="league"))
    assert "about 60 minutes" in plan
    assert "has taken 280 s" in plan


def test_each_order_has_its_permission_and_its_log_entry(sim):
    tournament = club_night(sim)
    players = sim.enter(tournament, 5)
    sim.wait(40 * 60_000)
    ids, page = [player.entries.get().pk for player in players], f"{TOURNAMENTS}{tournament.pk}/"
    host, judge = (operator("view_tournament", it) for it in ("run_tournament", "remove_entrant"))
    assert "Remove" not in words(host.get(f"{page}change/"))
    steps = [(host, "pause"), (host, "resume"), *((host, f"check-in/{pk}") for pk in ids[:4])]
    steps += [(judge, f"remove/{ids[0]}"), (judge, f"readmit/{ids[0]}"), (host, "start")]
    for number, (allowed, order) in enumerate(steps, 1):
        path = f"{page}do/{order}/"
        assert path in allowed.get(f"{page}change/").text
        assert (judge if allowed is host else host).post(path).status_code == 403
        asked = words(allowed.get(path))
        assert LogEntry.objects.count() == number - 1
        for _ in range(2):
            allowed.post(path, {"reason": "went home"})
        assert LogEntry.objects.count() == number
    assert f"left out and refunded: {players[4].nickname} Back" in asked
    assert LogEntry.objects.filter(change_message=f"Remove · #{players[0].pk} · went home").exists()
    assert coins_of(players) == [5000, 4900, 4900, 4900, 5000]
    assert "has closed" in judge.post(f"{page}do/readmit/{ids[0]}/", follow=True).text
    other = f"{TOURNAMENTS}{sim.open().pk}/do/remove/{ids[1]}/"
    assert judge.post(other).status_code == judge.post(f"{page}do/remove/").status_code == 404


def test_the_results_open_in_excel_with_names_as_text(sim):
    tournament = club_night(sim, [{"rounds": 2}], most_players=4)
    players = [make_player(name) for name in ("张三", "=1+1", '"a", b', "@走了")]
    entered = [sim.sign_up(tournament, player) for player in players]
    directing.remove(sim.tables, tournament.pk, entered[3].pk)
    directing.start_now(sim.tables, tournament.pk)
    for _ in range(2):
        (table_id,) = sim.next_round(tournament)
        seat = sim.tables.read(table_id).seat_of(players[0].pk)
        sim.play_out(table_id, landlord=seat, winner=seat)
    sim.advance(tournament)
    path = f"{TOURNAMENTS}{tournament.pk}/results.csv"
    assert operator("view_event").get(path).status_code == 403
    text = operator("view_tournament").get(path).content.decode()
    assert text.startswith('\ufeff"Final place","Player"')
    _, *rows = csv.reader(io.StringIO(text[1:]), quoting=csv.QUOTE_NONNUMERIC)
    assert [row[1] for row in rows] == ["张三", "'=1+1", '"a", b', "'@走了"]
    assert [5000 - row[5] + row[6] + row[7] for row in rows] == coins_of(players)
    assert [row[4] for row in rows[:3]] == [sum(row[8:]) for row in rows[:3]]
    assert (rows[1][9] < 0, rows[3][3], LogEntry.objects.count()) == (True, "Removed", 1)


@pytest.mark.parametrize("carry", ["whole", "scaled", "reset"])
def test_the_results_add_up_to_the_score_at_every_moment(sim, carry):
    stages = [{"rounds": 2, "survivors": 4}, {"rounds": 1, "carry": carry, "carry_percent": 33}]
    tournament, client = club_night(sim, stages), operator("view_tournament")
    sim.enter(tournament, 7)  # with byes, and some who go out

    def sheet():
        text = client.get(f"{TOURNAMENTS}{tournament.pk}/results.csv").content.decode("utf-8-sig")
        headings, *rows = csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC)
        assert [row[4] or 0 for row in rows] == [sum(filter(None, row[8:])) for row in rows]
        return headings[8:]

    assert sheet() == []
    directing.start_now(sim.tables, tournament.pk)
    while table_ids := sim.next_round(tournament):
        for table_id in table_ids:
            sheet()
            sim.play_out(table_id)
            sim.advance(tournament)
    carried = [] if carry == "whole" else ["Scaled or reset after round 2"]
    assert sheet() == ["Starting score", "Round 1", "Round 2", *carried, "Round 3"]
