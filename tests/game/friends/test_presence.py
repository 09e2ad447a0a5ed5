"""Where friends are, invites, and rankings narrowed to friends."""

import pytest
from django.utils import timezone

from accounts.models import Player
from game.friends import ties
from game.friends.circles import circles_of
from game.tables.state.snapshot import Stage
from leaderboard.boards import BOARDS
from tests.game.daily.support import prepare_day
from tests.game.daily.test_daily import begin, play
from tests.game.friends.support import befriend, come_online
from tests.game.private.support import join, make_table
from tests.game.ranked.support import seek
from tests.support.hands import store_hand, store_loss
from tests.support.news import OpenPage
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")


def seen_by(player):
    friends = circles_of([player.pk], timezone.now())[player.pk].friends
    return {each.person.nickname: (each.where, each.table_to_watch) for each in friends}


def test_friends_are_seen_where_they_are_and_watched_where_that_is_allowed(
    world, django_assert_num_queries
):
    me = make_player()
    names = ("Idle", "Room", "Open", "Shut", "Queue", "Daily", "Hidden")
    idle, room, host, shut, queue, daily, hidden = (befriend(me, name) for name in names)
    befriend(me, "Away")
    begin(world, prepare_day(timezone.now())[0], daily)
    playing = world.sit(room)
    world.wait_for(lambda: playing.table.stage is Stage.PLAYING, step_ms=1000)
    private = make_table(world, host)
    join(private, hidden)
    make_table(world, shut).send("allowwatching", on=False)
    seek(world, queue)
    client_of(hidden).post("/friends/appear/", {"as": "offline"})
    come_online(world, idle, room, host, shut, queue, daily, hidden)
    with django_assert_num_queries(7):
        seen = seen_by(me)
    assert (next(iter(seen)), seen.pop("Daily")[1]) == ("Idle", "")
    assert seen == {
        "Idle": ("Online", ""),
        "Room": ("Playing: Novice", playing.table_id),
        "Open": ("Playing: Private table", private.table_id),
        "Shut": ("Playing: Private table", ""),
        "Queue": ("Playing: Ranked play", ""),
        "Hidden": ("Offline", ""),
        "Away": ("Offline", ""),
    }


def test_the_list_and_the_lobby_follow_appearing_offline_and_blocks(world):
    store_loss(me := make_player())
    friend, blocker = befriend(me, "Ann"), make_player("Blocker")
    ties.block(blocker.pk, me.pk, timezone.now())
    come_online(world, friend, blocker)
    lobby = client_of(me).get("/")
    pages = [OpenPage(page, me) for page in (lobby, client_of(me).get("/friends/list/"))]
    for shown in (lobby.text, pages[0].news()):
        assert ("Ann" in shown, "Blocker" in shown) == (True, False)
    assert "1 of 1 online" in pages[1].news()
    client_of(friend).post("/friends/appear/", {"as": "offline"})
    assert pages[0].news() == '<div id="online" class="live-part"></div>'
    assert "0 of 1 online" in pages[1].news()
    client_of(friend).post("/friends/appear/", {"as": "online"})
    assert "Ann" in pages[0].news()


def test_every_board_can_be_narrowed_to_friends(damaged_world):
    friend, stranger = befriend(me := make_player()), make_player()
    store_hand([me, friend, stranger])
    for player, coins in [(me, 1), (friend, 2), (stranger, 3)]:
        Player.objects.filter(pk=player.pk).update(coins=coins)
    client, listed = client_of(me), {}
    for board in BOARDS:
        page = client.get(f"/leaderboard/{board.slug}/?among=friends")
        listed[board.slug] = [place.player for place in page.context["places"]]
        assert "/leaderboard/wins/?among=friends" in page.text
    assert listed["coins"] == [friend, me]
    assert {player for players in listed.values() for player in players} == {me, friend}
    assert client.get("/leaderboard/coins/?among=friends").context["own_place"].rank == 2
    assert client.get("/leaderboard/coins/").context["own_place"].rank == 3


def test_the_days_deals_can_be_narrowed_to_friends_and_spoil_nothing(world):
    friend, stranger = befriend(me := make_player(), "Ann"), make_player("Stranger")
    deal, client = prepare_day(timezone.now())[0], client_of(me)
    hand = play(world, deal, friend).table.hand
    play(world, deal, stranger)
    page = client.get("/daily/?among=friends").text
    assert ("Ann" in page, "Stranger" in page, hand.slug in page) == (True, False, False)
    assert "Stranger" in client.get("/daily/").text
    assert client.get(f"/hands/{hand.slug}/picture/").status_code == 403

    play(world, deal, me)
    assert f"/hands/{hand.slug}/" in client.get(f"/daily/{deal.day}/1/").text
    picture = client.get(f"/hands/{hand.slug}/picture/").context["picture"]
    assert (picture["facts"], [row["cards"] for row in picture["rows"]]) == ([], [[]])
    assert "Ann" not in str(client.get(f"/hands/{hand.slug}/").context["link_preview"])
