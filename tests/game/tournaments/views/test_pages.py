import html
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from accounts.models import Player
from game.tables.models import TableRow
from game.tables.play import absence
from game.tournaments.lifecycle import operating
from game.tournaments.models import Tournament
from game.tournaments.views import calls, pages
from tests.game.tournaments.lifecycle.test_absence import sit_in_a_coin_hand
from tests.support.players import make_player

KNOCKOUT = [{"format": "knockout", "rounds": 1, "cut_line": 450}, {"rounds": 1}]


@pytest.fixture(autouse=True)
def on_the_simulated_clock(sim, monkeypatch):
    for module in (pages, calls):
        monkeypatch.setattr(module, "tables", sim.tables)


def browser(player=None):
    client = Client(headers={"Accept-Language": "en"})
    if player:
        client.force_login(player)
    return client


def words(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


def poll(client, path, page="/", since=None):
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://x{page}"}
    return client.get(path, headers=headers | ({"If-None-Match": since["ETag"]} if since else {}))


def parts(response):
    _, *pieces = re.split(r'<div id="part-(\w+)"', response.text)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


def poll_path(response):
    return html.unescape(re.findall(r'<i hidden hx-get="([^"]+)"', response.text)[0])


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
    assert browser().get("/tournaments/nothing/panel/").status_code == 404


def test_a_poll_brings_only_what_has_changed(sim):
    client, tournament = browser(), sim.open(name_en="<b>Cup")
    page = client.get(tournament.get_absolute_url())
    assert "<b>Cup" not in page.text
    first = poll(client, poll_path(page))
    assert "<html" not in first.text
    assert poll(client, poll_path(page), since=first).status_code == 304
    sim.sign_up(tournament, make_player("Alice"))
    update = poll(client, poll_path(page), since=first)
    assert [name for name, html in parts(update).items() if html != parts(first)[name]] == [
        "standings"
    ]
    assert "Alice" in update.text
    assert poll(client, poll_path(update), since=update).status_code == 304


def test_the_panel_follows_a_player_from_table_to_table_to_the_prize(sim):
    tournament = sim.open(KNOCKOUT, most_players=6)
    players = sim.enter(tournament, 6)
    first, second = sim.next_round(tournament)
    me = Player.objects.get(pk=sim.tables.read(first).occupant(0).player_id)
    client, panel, here = (
        browser(me),
        f"{tournament.get_absolute_url()}panel/?result",
        f"/tables/{first}/",
    )
    figures = f"Score 1,000 Rank {players.index(me) + 1}/6 Cut line 450 Tables playing 2"
    assert figures in words(poll(client, panel, here))
    assert "Rank" not in words(poll(browser(), panel, here))

    sim.play_out(first, landlord=0, winner=0)
    sim.advance(tournament)
    assert re.search("Rank 1/6.*playing 1 Waiting for the other", words(poll(client, panel, here)))
    sim.play_out(second)
    sim.advance(tournament)
    assert "Next round in 6 s" in words(poll(client, panel, here))
    (final,) = sim.next_round(tournament)
    assert poll(client, panel, here)["HX-Redirect"] == f"/tables/{final}/"

    seat = sim.tables.read(final).seat_of(me.pk)
    sim.play_out(final, landlord=seat, winner=seat)
    sim.advance(tournament)
    assert "You came no. 1 of 6. Your prize: Coins +200" in words(poll(client, panel, here))
    assert "You came no. 1 of 6" in words(client.get("/tournaments/"))
    assert re.search(
        f"Past results Test Cup .* {me.nickname}", words(browser().get("/tournaments/"))
    )
    assert re.search(r"Test Cup .* \+200 1 / 6", words(browser().get(f"/players/{me.pk}/")))
    assert re.search(
        f"1 {me.nickname} .*? 1×12×03×0", words(browser().get("/leaderboard/tournaments/"))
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
    me = sim.enter(tournament, 3)[0]
    client, call = browser(me), "/tournaments/call/"
    assert "tournament-call" not in browser(make_player()).get("/rules/").text
    assert 'hx-trigger="every 30s"' in client.get("/rules/").text
    sim.wait(200_000)
    assert "about to start" in words(poll(client, call))
    (table_id,) = sim.next_round(tournament)
    assert poll(client, call)["HX-Redirect"] == f"/tables/{table_id}/"
    assert client.get(tournament.get_absolute_url()).url == f"/tables/{table_id}/"
    assert "tournament-call" not in client.get(f"/tables/{table_id}/").text

    sim.change(table_id, absence.leave, player_id=me.pk)
    assert "under way. Back to the game" in words(poll(client, call))
    assert "Go to your table" in words(client.get(tournament.get_absolute_url()))


def test_someone_in_a_coin_hand_is_told_what_the_start_means(sim):
    tournament = sim.open()
    me = sim.enter(tournament, 3)[0]
    coin_table = sit_in_a_coin_hand(sim, me)
    (table_id,) = sim.next_round(tournament)
    for path in (f"/tables/{coin_table.id}/", tournament.get_absolute_url()):
        assert "Finish this hand first" in words(browser(me).get(path))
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
    client = browser(*sim.enter(tournament, 1))

    def next_poll(answer):
        return poll(client, re.search(r'id="tournament-call".*?hx-get="(.*?)"', answer.text)[1])

    waiting = client.get("/rules/")
    operating.cancel(sim.tables, tournament.pk)
    news = next_poll(waiting)
    for answer in (news, client.get("/tournaments/"), client.get(tournament.get_absolute_url())):
        assert "This tournament was cancelled." in words(answer)
        assert ("Your 1,500 coins are back" in words(answer)) == bool(fee)
        assert ("fee has been refunded" in words(answer)) == bool(fee)
    assert words(next_poll(news)) == ""
    assert "coins are back" not in words(browser().get(tournament.get_absolute_url()))
