import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from game.tables.models import TableRow
from game.tables.play import absence
from game.tournaments.lifecycle import directing, rounds
from game.tournaments.models import Tournament
from game.tournaments.views import pages
from game.tournaments.views.field import Field
from game.tournaments.views.situation import Situation
from tests.game.tournaments.lifecycle.test_absence import sit_in_a_coin_hand
from tests.support.news import OpenPage, words
from tests.support.players import make_player

KNOCKOUT = [{"format": "knockout", "rounds": 1, "cut_line": 450}, {"rounds": 1}]


@pytest.fixture(autouse=True)
def on_the_simulated_clock(sim, monkeypatch):
    monkeypatch.setattr(pages, "tables", sim.tables)


def browser(player=None):
    client = Client(headers={"Accept-Language": "en"})
    if player:
        client.force_login(player)
    return client


def open_page(sim, path, player=None):
    return OpenPage(browser(player).get(path), player, lambda: sim.now)


def parts(frame):
    return re.findall(r'<div id="part-(\w+)"', frame)


def test_a_visitor_signs_up_in_one_click_and_withdraws(sim):
    client, path = browser(), sim.open().get_absolute_url()
    assert "Quick Three" in words(client.get("/tournaments/"))
    assert client.get(f"{path}sign-up/").status_code == 405
    assert "You are signed up" in words(client.post(f"{path}sign-up/", follow=True))
    assert Player.objects.get().coins == 4900
    assert "You have withdrawn" in words(client.post(f"{path}withdraw/", follow=True))
    assert Player.objects.get().coins == 5000


def test_refusals_and_unknown_tournaments(sim):
    path = sim.open(least_level=9).get_absolute_url()
    assert "Needs level 9" in words(browser().post(f"{path}sign-up/", follow=True))
    assert browser().post(f"{path}withdraw/").status_code == 302
    assert browser().get(f"{path}?page=x&shown=").status_code == 200
    assert browser().get("/tournaments/nothing/table/").status_code == 404
    assert (
        browser().get(f"{path}table/").url
        == browser(make_player()).get(f"{path}table/").url
        == path
    )


def test_a_page_is_sent_only_what_has_changed(sim):
    tournament = sim.open(name_en="<b>Cup")
    assert "<b>Cup" not in browser().get(tournament.get_absolute_url()).text
    page, listing = open_page(sim, tournament.get_absolute_url()), open_page(sim, "/tournaments/")
    assert len(parts(page.news())) == 6
    assert "<b>Cup" not in (listed := listing.news())
    assert ("3 seats" in words(listed), "Signed up 0" in words(listed)) == (True, False)
    assert page.news() == listing.news() == ""
    sim.sign_up(tournament, alice := make_player("Alice"))
    assert parts(update := page.news()) == ["heading", "standings"]
    assert "Alice" in update
    assert "Signed up 1 / 3" in words(listing.news())
    Player.objects.filter(pk=alice.pk).update(nickname="Alicia")
    assert "Alicia" in page.news()
    assert page.news() == listing.news() == ""


def test_a_tables_page_follows_a_player_from_table_to_table_to_the_prize(sim):
    tournament = sim.open(KNOCKOUT, most_players=6)
    players = sim.enter(tournament, 6)
    first, second = sim.next_round(tournament)
    me = Player.objects.get(pk=sim.tables.read(first).occupant(0).player_id)
    client, page = browser(me), open_page(sim, f"/tables/{first}/", me)
    figures = f"Score 1,000 Rank {players.index(me) + 1}/6 Cut line 450 Tables playing 2"
    assert figures in words(page.news())
    watching = words(open_page(sim, f"/tables/{first}/").news())
    assert ("Tables playing 2" in watching, "Rank" in watching) == (True, False)

    sim.play_out(first, landlord=0, winner=0)
    sim.advance(tournament)
    assert re.search("Rank 1/6.*playing 1 Waiting for the other", words(page.news()))
    sim.play_out(second)
    sim.advance(tournament)
    assert "Next round in 6 s" in words(page.news())
    sim.wait(1000)
    assert page.news() == "", "the page counts down by itself"
    (final,) = sim.next_round(tournament)
    assert f'data-path="/tables/{final}/" data-table="{final}"' in page.news()

    seat = sim.tables.read(final).seat_of(me.pk)
    sim.play_out(final, landlord=seat, winner=seat)
    sim.advance(tournament)
    assert "You came no. 1 of 6. Your prize: Coins +200" in words(page.news())
    assert "You came no. 1 of 6" in words(client.get("/tournaments/"))
    assert re.search(
        f"Past results Test Cup .* {me.nickname}", words(browser().get("/tournaments/"))
    )
    assert re.search(r"Test Cup .* \+200 1 / 6", words(browser().get(f"/players/{me.pk}/")))
    assert re.search(
        f"{me.nickname}.*? 1×12×03×0 ?1", words(browser().get("/leaderboard/tournaments/"))
    )


def test_the_standings_show_who_is_playing_who_is_in_danger_and_who_is_out(sim):
    tournament = sim.open(KNOCKOUT, most_players=6)
    sim.enter(tournament, 6)
    first, second = sim.next_round(tournament)
    sim.play_out(first, landlord=0, winner=1)
    sim.advance(tournament)
    page = browser().get(tournament.get_absolute_url()).text
    assert (page.count(f"/tables/{second}/"), page.count('"number below"')) == (3, 1)
    sim.play_out(second)
    sim.advance(tournament)
    assert words(browser().get(tournament.get_absolute_url())).count(" Out ") == 3


def test_a_bye_is_explained(sim):
    tournament = sim.open(most_players=4)
    last = sim.enter(tournament, 4)[-1]
    sim.next_round(tournament)
    assert "You have a bye" in words(browser(last).get("/resume/", follow=True))


def test_any_page_calls_an_entrant_who_has_not_left(sim):
    tournament = sim.open(start="once", once_at=sim.now + timedelta(minutes=5))
    me, stranger = make_player(), open_page(sim, "/rules/", make_player())
    client, page = browser(me), open_page(sim, "/rules/", me)  # from before the sign-up
    sim.sign_up(tournament, me)
    sim.enter(tournament, 2)
    assert "Test Cup" not in page.news()
    sim.wait(200_000)
    assert "about to start" in words(page.news())
    sim.wait(97_000)
    assert page.summons() == f"{tournament.get_absolute_url()}table/"
    waiting = open_page(sim, f"{tournament.get_absolute_url()}table/", me)
    assert "Starts in 3 s" in words(waiting.news())
    (table_id,) = sim.next_round(tournament)
    assert f'data-table="{table_id}"' in waiting.news()
    assert page.summons() == client.get(tournament.get_absolute_url()).url == f"/tables/{table_id}/"
    assert not re.search("Test Cup|data-path", stranger.news())

    sim.change(table_id, absence.leave, player_id=me.pk)
    page = open_page(sim, "/rules/", me)
    assert "under way. Back to the game" in words(news := page.news())
    assert "data-path" not in news
    assert "Go to your table" in words(client.get(tournament.get_absolute_url()))


def test_a_large_field_is_called_a_few_at_a_time_and_dealt_a_table_at_a_time(sim):
    tournament = sim.open(start="once", once_at=sim.now + timedelta(seconds=100), most_players=81)
    players = sim.enter(tournament, 81)
    called = []
    for seconds in (91, 1, 3, 4):
        sim.wait(seconds * 1000)
        field = Field.of(Tournament.objects.get(pk=tournament.pk))
        called.append(sum(Situation(field, each.pk, sim.now).is_gathering for each in players))
    assert called == [0, 1, 38, 81]
    starts = sorted(sim.tables.read(each).since_ms for each in sim.next_round(tournament))
    assert (len(set(starts)), starts[-1] - starts[0]) == (27, 26 * rounds.DEALING_A_TABLE_MS)


def test_someone_at_another_table_is_not_taken_from_it_before_the_start(sim):
    tournament = sim.open(start="once", once_at=sim.now + timedelta(seconds=2))
    me = sim.enter(tournament, 3)[0]
    page = open_page(sim, f"/tables/{sit_in_a_coin_hand(sim, me).id}/", me)
    assert "about to start" in words(news := page.news())
    assert "data-path" not in news


def test_whoever_finds_an_event_full_but_not_yet_started_joins_the_next(sim):
    tournament = sim.open()
    sim.enter(tournament, 3)
    answer = browser().post(f"{tournament.get_absolute_url()}sign-up/", follow=True)
    assert "You are signed up" in words(answer)
    sizes = [each.field().count() for each in tournament.event.tournaments.order_by("pk")]
    assert sizes == [3, 1]
    timed = sim.open(start="once", once_at=sim.now + timedelta(minutes=5))
    sim.enter(timed, 3)
    assert "is full" in words(browser().post(f"{timed.get_absolute_url()}sign-up/", follow=True))


def test_someone_in_a_coin_hand_is_told_what_the_start_means(sim):
    tournament = sim.open()
    me = sim.enter(tournament, 3)[0]
    coin_table = sit_in_a_coin_hand(sim, me)
    (table_id,) = sim.next_round(tournament)
    for path in (f"/tables/{coin_table.id}/", tournament.get_absolute_url()):
        assert "Finish this hand first" in words(open_page(sim, path, me).news())
    assert browser(me).get(f"/tables/{table_id}/").url == f"/tables/{coin_table.id}/"


def test_someone_whose_tournament_fell_through_is_told(sim):
    tournament = sim.open(start="once", once_at=sim.now + timedelta(minutes=5))
    (me,) = sim.enter(tournament, 1)
    sim.advance(tournament)
    for path in ("/tournaments/", tournament.get_absolute_url()):
        assert "Every fee has been refunded" in words(browser(me).get(path))


def test_the_standings_take_as_many_queries_for_a_large_field_as_for_a_small_one(sim):
    counts = []
    for size in (3, 120):
        tournament = sim.open(least_players=1, most_players=size, bots_fill=True)
        sim.enter(tournament, 1 + size // 12)
        sim.next_round(tournament)
        Tournament.objects.filter(pk=tournament.pk).update(status="finished")
        with CaptureQueriesContext(connection) as queries:
            page = browser().get(tournament.get_absolute_url())
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "Page 1 of 3" in words(page)


def test_a_damaged_table_leaves_its_tournaments_page_working(sim):
    tournament = sim.open()
    me, *_ = sim.enter(tournament, 3)
    sim.next_round(tournament)
    TableRow.objects.update(state="{")
    assert "Standings" in words(browser(me).get(tournament.get_absolute_url()))


@pytest.mark.parametrize("fee", [1500, 0])
def test_an_entrant_hears_on_any_page_that_the_fee_came_back(sim, fee):
    tournament = sim.open(fee=fee)
    (me,) = sim.enter(tournament, 1)
    client, page = browser(me), open_page(sim, "/rules/", me)
    assert "Test Cup" not in page.news()
    directing.cancel(sim.tables, tournament.pk)
    news = page.news()
    for answer in (news, client.get("/tournaments/"), client.get(tournament.get_absolute_url())):
        assert "This tournament was cancelled." in words(answer)
        assert ("Your 1,500 coins are back" in words(answer)) == bool(fee)
        assert ("fee has been refunded" in words(answer)) == bool(fee)
    sim.wait(30_000)
    assert re.search('id="tournament-call"[^>]* hidden', page.news())
    assert "coins are back" not in words(browser().get(tournament.get_absolute_url()))
