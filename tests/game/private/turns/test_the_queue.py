"""Those who wait, and all else that may happen to them meanwhile."""

import re

import msgspec
import pytest
from django.utils import timezone

from accounts.auth import deletion
from accounts.models import FOR_GOOD, Player
from accounts.refusals import Refusal
from game.friends import invites, ties
from game.private import live_match
from game.private.live_match import match_of
from game.tables.models import Claim, TableRow
from game.tables.play import ending, renaming
from game.tables.runtime import upkeep
from game.tables.screen.viewer import Screen
from game.tables.seating import claims
from game.tables.state.snapshot import Stage
from game.tournaments.lifecycle import rounds, starting
from tests.accounts.support import client_of
from tests.game.friends.support import befriend
from tests.game.private.support import frame, join, make_table, queue_up
from tests.game.private.turns.support import (
    called,
    company,
    get_ready,
    next_hand,
    play_out,
    seated,
    take_turn,
    waiting,
)
from tests.game.tables.world import Seated, Server
from tests.support.events import open_tournament
from tests.support.news import words
from tests.support.players import make_player

pytestmark = pytest.mark.usefixtures("pages")


@pytest.fixture
def playing(world):
    """Three in a hand, and then Dee, who waits."""
    host = make_table(world, make_player("Ann"))
    people = [host, join(host), join(host), queue_up(host, make_player("Dee"))]
    world.wait_for(lambda: host.table.running_hand, step_ms=2500)
    return people


def test_a_newcomer_is_asked_and_a_double_tap_takes_one_place(playing, client):
    host = playing[0]
    link = f"/tables/{host.table_id}/join/"
    asked = client.post(link, follow=True).text
    assert ("Join the queue" in asked, "Dee" in asked, Player.objects.count()) == (True, True, 4)
    for _tap in range(2):
        page = client.post(link, {"queue": ""}, follow=True)
    assert len(host.table.bench) == 2
    assert ("1 ahead of you" in page.text, 'id="say"' in page.text) == (True, True)
    assert client.get("/resume/").url == f"/tables/{host.table_id}/"
    client.post(f"/tables/{host.table_id}/leave/")
    assert (waiting(host.table), host.table.stage) == (["Dee"], Stage.PLAYING)


def test_one_who_waits_is_sent_what_a_spectator_is_and_cannot_play(world, playing):
    host, dee = playing[0], playing[3]
    own_parts = {"own-turn", "queue"}

    def compare(_state=None):
        hers, anyones = frame(host.table, dee.player), frame(host.table)
        assert {name for name in hers if hers[name] != anyones[name]} == own_parts
        assert not any(re.search(r"data-card|#c\w\w\b", hers[name]) for name in own_parts)

    before = host.table
    dee.send("bid", points=3, question=before.hand.question)
    dee.send("autoplay", on=True, switch=before.hand.autoplay_switch(0))
    assert host.table == before
    world.play(playing[:3], until=compare)
    compare()
    take_turn(dee)
    get_ready(playing)
    world.wait_for(lambda: host.table.running_hand, step_ms=2500)
    assert "data-card" in frame(host.table, dee.player)["own-cards"]
    assert "data-card" not in frame(host.table, host.player)["own-cards"]


def test_each_open_tab_follows_its_player_to_the_seat_and_to_the_queue(world):
    host, _bob, _cy, dee = company(world, 4)
    tabs = [Screen(each.player.pk, host.table, "en") for each in (dee, dee, host)]
    assert 'data-called="1"' in tabs[0].update(host.table, world.now_ms)
    take_turn(dee)
    for tab in tabs:
        assert tab.update(host.table, world.now_ms).startswith('<i id="go"')
    for person, seat in ((dee, 0), (host, None)):
        page = client_of(person.player).get(f"/tables/{host.table_id}/away/", follow=True)
        assert (page.context["seat"], page.context["is_at_table"]) == (seat, True)


def test_those_who_wait_talk_but_not_to_one_who_blocks_them(playing):
    host, bob, _cy, dee = playing
    ties.block(bob.player.pk, dee.player.pk, timezone.now())
    host.send("allowwatching", on=False)
    dee.send("say", text="hurry up")
    host.send("say", text="patience")
    assert "hurry up" in frame(host.table, host.player)["talk"]
    assert "hurry up" not in frame(host.table, bob.player)["talk"]
    assert "patience" in frame(host.table, dee.player)["talk"], "the queue is not mere watching"


def test_one_who_waits_can_sit_nowhere_else_nor_be_deleted_and_one_busy_cannot_wait(world, playing):
    host, dee = playing[0], playing[3]
    with pytest.raises(claims.Busy):
        world.sit(dee.player)
    with pytest.raises(claims.Busy):
        queue_up(host, world.sit().player)
    with pytest.raises(Refusal, match="Leave your table"):
        deletion.delete_account(dee.player.pk, timezone.now())
    play_out(world, host)
    Player.objects.filter(pk=dee.player.pk).update(nickname="Dee Again")
    renaming.update_on_tables(world.tables, dee.player.pk)
    assert waiting(host.table) == ["Dee Again"]
    dee.leave()
    deletion.delete_account(dee.player.pk, timezone.now())
    assert "Dee" not in TableRow.objects.get(pk=host.table_id).state


def ban(world, host, dee):
    Player.objects.filter(pk=dee.player.pk).update(banned_until=FOR_GOOD)
    upkeep.unseat_banned(world.tables, [dee.player.pk])


def remove(world, host, dee):
    host.send("remove", label=f"player:{dee.player.pk}")
    with pytest.raises(Refusal, match="removed you"):
        queue_up(host, dee.player)


def call_to_a_tournament(world, host, dee):
    starting.hold(tournament := open_tournament(), [dee.player.pk])
    rounds.call_from_other_tables(world.tables, tournament)
    assert dee.claim.table_id is None
    dee.claim.delete()


@pytest.mark.parametrize("take_away", [ban, remove, call_to_a_tournament])
def test_the_queue_is_left_at_once_and_the_hand_goes_on(world, playing, take_away):
    host, dee = playing[0], playing[3]
    tab = Screen(dee.player.pk, host.table, "en")
    take_away(world, host, dee)
    assert (waiting(host.table), dee.claim, host.table.stage) == ([], None, Stage.PLAYING)
    assert tab.update(host.table, world.now_ms).startswith('<i id="go"')


def test_the_admin_lists_the_queue_and_voiding_frees_it(world, playing):
    host = playing[0]
    operator = client_of(make_player(is_staff=True, is_superuser=True))
    assert "Dee Waiting for a seat" in words(operator.get("/admin/tables/tablerow/").text)
    world.tables.change(host.table_id, ending.void)
    assert not Claim.objects.exists()
    assert "has closed" in frame(host.table, playing[3].player)["interval"]


def test_a_restart_keeps_the_queue_and_passes_nobody_over(world):
    people = company(world, 5)
    host = people[0]
    get_ready(people)
    scores = match_of(host.table).scores
    world.servers.clear()
    world.wait(120_000)
    world.servers.append(Server(world.clock, seed=9))
    world.wait(8000)
    for person in people[:3]:
        person.connect()
    world.wait(8000)
    people[3].connect()
    assert (called(host.table), match_of(host.table).scores) == ([("Dee", "Ann")], scores)
    next_hand(world, people)
    assert waiting(host.table) == ["Eve", "Ann"]


def test_a_host_who_waits_keeps_the_role_and_has_a_deputy_while_away(world):
    host, bob, cy, dee = company(world, 4)
    take_turn(dee)
    cy.leave()
    assert match_of(host.table).host_id == host.player.pk
    host.disconnect()
    world.wait(10_000)
    assert match_of(host.table).acting_host_id == dee.player.pk
    host.connect()
    assert 'value="addbot"' not in frame(host.table, bob.player)["gathering"]
    assert host.send("addbot", seat=2, level="easy").seats[2]
    host.leave()
    assert match_of(host.table).host_id == dee.player.pk


def test_the_queue_plays_on_when_all_the_players_leave_and_the_table_closes_after_it(world):
    people = company(world, 5)
    dee, eve = people[3:]
    for person in people[:3]:
        person.leave()
    take_turn(eve)
    assert (seated(dee.table), match_of(dee.table).host_id) == ({"Dee", "Eve"}, dee.player.pk)
    dee.send("addbot", seat=dee.table.seats.index(None), level="easy")
    next_hand(world, [dee, eve])
    queue_up(dee)
    world.servers[0].viewers.clear()
    world.servers[0].report(dee.table_id)
    for _ in range(2):
        world.skip(dee.table.setup.idle_ms)
        world.wait(40_000)
    assert (dee.table.stage, Claim.objects.count()) == (Stage.CLOSED, 0)


def test_an_absent_waiters_place_and_score_go_to_their_new_browser(world):
    people = company(world, 5)
    next_hand(world, people)
    host, dee = people[0], people[3]
    score, taker = match_of(host.table).points_of(host.table.bench[1]), make_player("Ann's phone")
    host.disconnect()
    world.wait(10_000)
    client_of(taker).post(f"/tables/{host.table_id}/join/", {"ask": ""})
    Seated(world, taker, host.table_id).connect()
    assert '"seat": null' in frame(host.table, dee.player)["seat-request"]
    dee.send("handover", seat=None, label=f"player:{host.player.pk}", to=taker.pk)
    match = match_of(host.table)
    assert (waiting(host.table), host.claim) == (["Eve", "Ann's phone"], None)
    assert (match.points_of(host.table.bench[1]), match.host_id) == (score, taker.pk)


def test_a_friend_invited_to_a_full_table_is_asked_and_keeps_the_old_seat_until_then(
    world, playing
):
    host = playing[0]
    friend = world.sit(befriend(host.player))
    browser, link = client_of(friend.player), f"/tables/{host.table_id}/join/"
    invites.send(host.player.pk, friend.player.pk, host.table_id, timezone.now())
    assert browser.post(f"/tables/{host.table_id}/answer/", {"do": "accept"}).url == link
    assert friend.seat is not None
    browser.post(link, {"queue": ""})
    assert (friend.claim.table_id, len(host.table.bench)) == (host.table_id, 2)


def test_a_table_that_was_stored_without_a_queue_can_have_one(world):
    people = company(world, 3)
    host = people[0]

    def as_it_was_stored(draft):
        stored = msgspec.json.decode(draft.table.venue_state)
        for name in ("giving_way", "seated_order", "giver_id", "resting_ids", "missed_calls"):
            del stored[name]
        for score in stored["scores"]:
            del score["hands"]
        draft.update(venue_state=msgspec.Raw(msgspec.json.encode(stored)))

    world.tables.change(host.table_id, as_it_was_stored)
    assert list(live_match.faults(host.table)) == []
    queue_up(host, make_player("Dee"))
    next_hand(world, people)
    assert called(host.table) == [("Dee", "Ann")]
