"""The live page from which an evening is run."""

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import FOR_GOOD
from game.realtime.models import Attendee
from game.tournaments.admin import evening, orders, tournaments
from game.tournaments.lifecycle import directing, entries
from tests.game.tournaments.lifecycle.test_absence import sit_in_a_coin_hand
from tests.game.tournaments.lifecycle.test_directing import TWO_STAGES, club_night, play_round
from tests.game.tournaments.simulation import assert_clean_audit, assert_complete, coins_of
from tests.game.tournaments.test_admin import TOURNAMENTS, operator
from tests.support.club import operator_who_may, set_site
from tests.support.news import OpenPage, words
from tests.support.players import client_of, make_player


@pytest.fixture(autouse=True)
def on_the_simulated_clock(sim, monkeypatch, settings):
    settings.LANGUAGE_CODE = "en"
    monkeypatch.setattr(orders, "tables", sim.tables)
    monkeypatch.setattr(tournaments, "tables", sim.tables)


def desk(sim, tournament, reader, query=""):
    page = operator("view_tournament").get(f"{TOURNAMENTS}{tournament.pk}/change/{query}")
    return OpenPage(page, reader, lambda: sim.now)


def seat(tournament, name):
    client, path = operator("view_tournament", "run_tournament"), f"{TOURNAMENTS}{tournament.pk}/"
    return words(client.post(f"{path}walk-in/", {"nickname": name}, follow=True))


def test_the_page_follows_the_evening(sim):
    tournament = club_night(sim, TWO_STAGES)
    page = desk(sim, tournament, operator_who_may("view_tournament", "run_tournament"))
    assert "Nobody has signed up" in page.news()
    assert page.news() == ""

    ann = make_player("<i>Ann")
    Attendee.objects.create(player_id=ann.pk, process_id=sim.tables.heartbeat.process_id)
    assert '<option value="&lt;i&gt;Ann">' in page.news()
    sim.sign_up(tournament, ann)
    others = sim.enter(tournament, 2)
    assert f"<i>Ann Online Signed up {others[0].nickname} Offline" in words(page.news())
    sim.wait(40 * 60_000)
    assert page.news().count("/do/check-in/") == 3
    for player in (ann, *others):
        entries.check_in(tournament.pk, player.pk, sim.now)
    assert "Checked in</dt><dd>3<" in page.news()

    directing.start_now(sim.tables, tournament.pk)
    sim.next_round(tournament)
    news = page.news()
    assert (news.count("In a deal"), "is-open" in news, "walk-ins" in news) == (3, False, False)
    sim.run_quickly(tournament)
    assert "/do/" not in (news := page.news())
    assert ("Finished" in news, "Came no. 1 Prize 150" in words(news)) == (True, True)
    assert page.news() == ""


def test_the_socket_tells_each_reader_only_what_the_page_would(sim):
    sim.enter(tournament := club_night(sim), 1)
    for reader in (None, make_player(), operator_who_may("view_event", "run_tournament")):
        assert desk(sim, tournament, reader).news() == ""
    page = desk(sim, tournament, onlooker := operator_who_may("view_tournament"))
    assert "Signed up" in (news := page.news())
    assert "/do/" not in news
    onlooker.user_permissions.clear()
    sim.enter(tournament, 1)
    assert page.news() == ""


def test_a_large_field_comes_a_page_at_a_time(sim, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(evening, "ROWS_PER_PAGE", 20)
    sim.enter(tournament := club_night(sim, most_players=50), 41)
    page = desk(sim, tournament, make_player(is_staff=True, is_superuser=True), "?page=2")
    with django_assert_max_num_queries(10):
        assert page.news().count("/do/remove/") == 20


def test_calling_off_takes_its_permission_asks_first_and_refunds(sim):
    players = sim.enter(tournament := club_night(sim), 3)
    directing.start_now(sim.tables, tournament.pk)
    sim.deal(*sim.next_round(tournament))
    page, path = (f"{TOURNAMENTS}{tournament.pk}/{end}/" for end in ("change", "do/call-off"))
    host, manager = (operator("view_tournament", f"{it}_tournament") for it in ("run", "cancel"))
    assert (path in host.get(page).text, host.post(path).status_code) == (False, 403)
    assert path in manager.get(page).text
    assert "cannot be undone" in manager.get(path).text
    assert coins_of(players) == [4900] * 3
    assert "Done: Call off" in manager.post(path, {"reason": "typhoon"}, follow=True).text
    assert "nothing left to do" in manager.post(path, follow=True).text
    assert coins_of(players) == [5000] * 3
    assert LogEntry.objects.get().change_message == "Call off · typhoon"
    assert_clean_audit()


def test_a_walk_in_needs_no_code_pays_and_is_checked_in(sim):
    tournament, player = club_night(sim, admission="code", code="1234"), make_player("Li Ming")
    path = f"{TOURNAMENTS}{tournament.pk}/walk-in/"
    onlooker = client_of(operator_who_may("view_tournament"))
    assert onlooker.post(path, {"nickname": "Li Ming"}).status_code == 403
    sim.wait(40 * 60_000)
    assert "Done: Seat a walk-in · Li Ming" in seat(tournament, "ｌｉ ming")
    assert "nothing left to do" in seat(tournament, f"#{player.pk}")
    assert (tournament.field().get().is_checked_in, coins_of([player])) == (True, [4900])
    assert LogEntry.objects.get().change_message == f"Seat a walk-in · #{player.pk}"
    directing.remove(sim.tables, tournament.pk, player.entries.get().pk)
    assert "Done" in seat(tournament, "Li Ming")
    assert_clean_audit()


@pytest.mark.parametrize("has_started", [False, True])
def test_a_walk_in_who_cannot_play_is_refused_with_the_cause(sim, has_started):
    sim.enter(tournament := club_night(sim, bots_complete_tables=True), 2)
    if has_started:
        directing.start_now(sim.tables, tournament.pk)
    make_player("Poor", coins=99), make_player("Banned", banned_until=FOR_GOOD)
    make_player("Guest", is_guest=True), make_player("Playing", coins_held=True)
    set_site(door="registered")
    causes = {"Poor": "Needs 100 coins", "Banned": "cannot play", "Guest": "may not come"}
    causes |= {"Playing": "Not done", "Poor x": "No such player", " ": "required", "\0": "Null"}
    for name, cause in causes.items():
        assert cause in seat(tournament, name)
    assert tournament.entries.exclude(player=None).count() == 2
    assert not LogEntry.objects.exists()


def test_a_latecomer_takes_the_last_bots_place_between_rounds(sim):
    tournament = club_night(sim, [{"rounds": 3}], bots_complete_tables=True)
    late, *others = sim.enter(tournament, 5)
    sim.wait(40 * 60_000)
    for player in others:
        entries.check_in(tournament.pk, player.pk, sim.now)
    directing.start_now(sim.tables, tournament.pk)
    sim.next_round(tournament)
    assert "Press Pause" in seat(tournament, late.nickname)
    directing.pause(tournament.pk)
    play_round(sim, tournament)
    bot = tournament.remaining().filter(player=None).last()
    assert "Done" in seat(tournament, late.nickname)
    entry = tournament.field().get(player=late)
    assert (entry.pk, entry.score, coins_of([late])) == (bot.pk, bot.score, [4900])

    sit_in_a_coin_hand(sim, busy := make_player())
    assert "Not done" in seat(tournament, busy.nickname)
    assert "Done" in seat(tournament, make_player().nickname)
    assert "no bot is left" in seat(tournament, make_player().nickname)
    assert_clean_audit()
    directing.resume(sim.tables, tournament.pk)
    sim.next_round(tournament)
    assert sim.occupant(late).tally == bot.score
    sim.run_quickly(tournament)
    assert_complete(tournament, 6)
    assert sum(each.prize for each in tournament.field()) == 600
    assert "has ended" in seat(tournament, busy.nickname)
    assert_clean_audit()
