"""Where friends are, invites, and rankings narrowed to friends."""

import pytest
from django.utils import timezone

from accounts.models import Player
from game.friends import ties
from game.friends.circles import circles_of
from game.pages.topics import friend_calls as news
from game.realtime.topics import Edition
from game.tables.models import Claim
from game.tables.state.snapshot import Stage
from leaderboard.boards import BOARDS
from tests.game.daily.support import prepare_day
from tests.game.daily.test_daily import begin, play
from tests.game.friends.support import HTMX, befriend, come_online
from tests.game.private.support import join, make_table
from tests.game.ranked.support import seek
from tests.support.hands import store_hand, store_loss
from tests.support.news import OpenPage, words
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")


def seen_by(player):
    friends = circles_of([player.pk], timezone.now())[player.pk].friends
    return {each.person.nickname: (each.where, each.table_to_watch) for each in friends}


def answer(player, table_id, deed="accept"):
    return client_of(player).post(f"/tables/{table_id}/answer/", {"do": deed}, headers=HTMX)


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


def test_an_invite_makes_a_table_and_brings_a_friend_over_from_another(world):
    bo = befriend(ann := make_player("Ann"))
    waiting = world.sit(bo)
    page = OpenPage(client_of(bo).get(f"/tables/{waiting.table_id}/"), bo, timezone.now)
    assert not news.addressees(Edition(timezone.now()))
    path = client_of(ann).post(f"/players/{bo.pk}/invite/").url
    assert news.addressees(Edition(timezone.now())) == {bo.pk}
    assert "Ann invites you to a private table Classic" in words(page.news())
    own_page = OpenPage(client_of(ann).get(path), ann, timezone.now)
    assert "Invited" in own_page.news()
    assert answer(bo, path.split("/")[2])["HX-Redirect"] == path
    assert waiting.table.stage is Stage.CLOSED
    assert ("invites" in page.news(), "At your table" in own_page.news()) == (False, True)


def test_a_seat_is_kept_if_the_hand_runs_or_the_other_table_is_full(world):
    host, playing = make_table(world), world.deal(people=1)[0]
    assert "Finish this hand first" in answer(playing.player, host.table_id).text
    assert playing.occupant.absence.may_escape
    world.finish(playing.table_id)
    join(host), join(host)
    assert "This table is full" in answer(playing.player, host.table_id).text
    assert playing.seat is not None
    assert playing.claim.table_id == playing.table_id


@pytest.mark.parametrize("end", ["declined", "host left", "lapsed"])
def test_an_invite_goes_away(world, end):
    host = make_table(world)
    bo = befriend(host.player)
    client_of(host.player).post(f"/players/{bo.pk}/invite/", headers=HTMX)
    page = OpenPage(client_of(bo).get("/rules/"), bo, timezone.now)
    assert "invites you" in page.news()
    {
        "declined": lambda: answer(bo, host.table_id, "decline"),
        "host left": host.leave,
        "lapsed": lambda: world.skip(600_000),
    }[end]()
    assert page.news() == '<div id="friend-call" aria-live="polite"></div>'


def test_invites_are_refused_with_the_reason(world):
    def invite(sender, friend):
        return client_of(sender).post(f"/players/{friend.pk}/invite/", headers=HTMX).text

    host, in_room = make_table(world), world.sit().player
    assert "already have a seat" in invite(in_room, befriend(in_room))
    assert "only your friends" in invite(lone := make_player(), host.player)
    assert not Claim.objects.filter(pk=lone.pk).exists()
    friend = befriend(host.player)
    assert [invite(host.player, friend) for _try in range(5)] == [""] * 5
    assert "too often" in invite(host.player, friend)
    seated = join(host, friend)
    assert "at your table already" in invite(host.player, friend)
    host.send("remove", seat=seated.seat, label=seated.occupant.label)
    assert "removed this friend" in invite(host.player, friend)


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
