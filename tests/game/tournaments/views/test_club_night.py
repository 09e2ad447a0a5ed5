"""What players and the projector show of a club night."""

import re
from dataclasses import replace

import pytest
import segno
from django.contrib.auth.models import Permission

from accounts.models import Player
from accounts.refusals import Refusal
from game.tournaments.lifecycle import directing, entries
from game.tournaments.models import Entry
from game.tournaments.views import pages, projector
from game.tournaments.views.field import Field
from tests.game.tournaments.lifecycle.test_directing import (
    MINUTE_MS,
    club_night,
    play_round,
    remove,
    under_way,
)
from tests.game.tournaments.views.test_pages import browser, open_page
from tests.support.news import words
from tests.support.players import make_player


@pytest.fixture(autouse=True)
def on_the_simulated_clock(sim, monkeypatch):
    for module in (pages, projector):
        monkeypatch.setattr(module, "tables", sim.tables)


def test_entry_by_code(sim, monkeypatch):
    tournament = club_night(sim, admission="code", code="Ab12-34")
    client, path = browser(), tournament.get_absolute_url()
    assert "Sign up with a code" in words(client.get("/tournaments/"))
    assert "Ab12" not in client.get(path).text + client.get(f"{path}projector/").text
    assert 'value="&lt;x"' in client.get(path, {"code": "<x"}).text
    for typed, answer in (("", "needs an entry code"), ("ab1235", "not this tournament's")):
        assert answer in words(client.post(f"{path}sign-up/", {"code": typed}, follow=True))
    assert not Player.objects.exists()
    response = client.post(f"{path}sign-up/", {"code": " ａＢ１２ 34"}, follow=True)
    assert "You are signed up" in words(response)
    with pytest.raises(Refusal, match="needs an entry code"):
        sim.enter(tournament, 1)
    host = make_player(is_staff=True)
    host.user_permissions.add(Permission.objects.get(codename="view_tournament"))
    assert "Entry code Ab12-34" in words(browser(host).get(f"{path}projector/"))
    monkeypatch.setattr(pages, "WRONG_CODES", replace(pages.WRONG_CODES, tries=2))
    assert client.post(f"{path}sign-up/", {"code": "0"}).status_code == 429


def test_the_projectors_qr_code_brings_the_entry_code_only_for_an_operator(sim):
    path = club_night(sim, admission="code", code="246810").get_absolute_url()
    host = make_player(is_staff=True, is_superuser=True)
    for client, query in ((browser(), ""), (browser(host), "?code=246810")):
        drawn = segno.make(f"http://testserver{path}{query}", micro=False)
        assert drawn.png_data_uri(scale=6, border=2) in client.get(f"{path}projector/").text


def test_entry_for_members_follows_the_list_at_once(sim):
    tournament, player = club_night(sim, admission="members"), make_player()
    page = open_page(sim, path := tournament.get_absolute_url(), player)
    assert "for chosen members" in words(page.news())
    browser(player).post(f"{path}sign-up/")
    assert not Entry.objects.exists()
    tournament.event.members.add(player)
    assert "Sign up ·" in words(page.news())
    browser(player).post(f"{path}sign-up/")
    assert Entry.objects.get().player == player


def test_check_in_is_asked_for_on_any_page_and_a_no_show_is_told(sim):
    tournament = club_night(sim, bots_complete_tables=True, least_players=1)
    here, absent = sim.enter(tournament, 2)
    first, second = (open_page(sim, "/rules/", player) for player in (here, absent))
    assert "Check in" not in first.news()
    sim.wait(30 * MINUTE_MS)
    path = f"{tournament.get_absolute_url()}check-in/"
    assert path in first.news()
    assert browser(here).post(path, headers={"HX-Request": "true"}).status_code == 204
    assert 'role="status" hidden' in first.news()
    assert "who has signed up can" in words(browser().post(path, follow=True))
    sim.wait(30 * MINUTE_MS - 500)
    assert first.summons()
    assert not second.summons()
    sim.advance(tournament)
    assert "you were left out. Your 100 coins are back" in words(second.news())


def test_players_are_told_of_a_pause_and_of_their_removal(sim):
    tournament, (player, other, _) = under_way(sim, 3)
    (table_id,) = sim.next_round(tournament)
    staying, leaving = (open_page(sim, f"/tables/{table_id}/", who) for who in (player, other))
    directing.pause(tournament.pk)
    assert "a pause after this round" in staying.news()
    play_round(sim, tournament)
    assert "Paused until the organiser resumes. Stay" in words(staying.news())
    remove(sim, tournament, other)
    assert "has removed you" in leaving.news()
    assert "has removed you" in words(browser(other).get(tournament.get_absolute_url()))
    directing.resume(sim.tables, tournament.pk)
    assert "Next round in 10 s" in words(staying.news())
    sim.next_round(tournament)
    assert (bool(staying.summons()), leaving.summons()) == (True, None)


def test_the_projector_is_pushed_each_change_and_calls_nobody_away(sim):
    tournament, player = club_night(sim), make_player("<b>Ming")
    page = open_page(sim, f"{tournament.get_absolute_url()}projector/", player)
    assert "Nobody has signed up" in page.news()
    assert page.news() == ""
    sim.sign_up(tournament, player)
    assert "&lt;b&gt;Ming" in page.news()
    sim.wait(30 * MINUTE_MS)
    assert "Checked in 0" in words(page.news())
    entries.check_in(tournament.pk, player.pk, sim.now)
    sim.enter(tournament, 2)
    assert "Checked in 3" in words(page.news())
    sim.next_round(tournament)
    assert "Tables playing 1" in words(frame := page.news())
    assert "summons" not in frame
    sim.run_quickly(tournament)
    assert 'data-place="1"' in page.news()


@pytest.mark.parametrize(
    ("count", "grid", "screens"),
    [(6, (1, 6), [6]), (30, (3, 10), [30]), (100, (3, 12), [36, 36, 28]), (999, (3, 12), [36] * 5)],
)
def test_the_projector_takes_the_largest_type_that_fits(sim, count, grid, screens):
    tournament = sim.open(most_players=count, bots_fill=True)
    sim.enter(tournament, 1)
    directing.start_now(sim.tables, tournament.pk)
    tournament.refresh_from_db()
    slides = projector.Slides(Field.of(tournament), sim.now)
    assert ((slides.columns, slides.rows), list(map(len, slides.screens))) == (grid, screens)


@pytest.mark.parametrize("ending", ["called off", "too few", "removed", "left out"])
def test_the_waiting_page_says_to_stay_only_while_there_is_a_table_to_come(sim, ending):
    tournament = club_night(sim, fee=0, prizes="", prizes_follow_fees=False, least_players=3)
    me, *others = sim.enter(tournament, 4)
    path = f"{tournament.get_absolute_url()}table/"
    assert "Stay here" not in browser(me).get(path).text
    page = open_page(sim, path, me)
    assert "Stay here" in page.news()
    sim.wait(40 * 60_000)
    if ending == "called off":
        directing.cancel(sim.tables, tournament.pk)
    elif ending == "removed":
        directing.remove(sim.tables, tournament.pk, me.entries.get().pk)
    else:
        for player in others if ending == "left out" else [me]:
            entries.check_in(tournament.pk, player.pk, sim.now)
        sim.advance(tournament)
    told = words(page.news())
    assert "Stay here" not in told
    assert re.search("(was cancelled|Too few|has removed you|left out).* All tournaments", told)
