import pytest
from django.utils import timezone

from game.pages.topics import friend_calls as news
from game.realtime.topics import Edition
from game.tables.models import Claim
from game.tables.state.snapshot import Stage
from tests.game.friends.support import HTMX, befriend
from tests.game.private.support import join, make_table, queue_up
from tests.support.news import OpenPage, words
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")


def answer(player, table_id, deed="accept"):
    return client_of(player).post(f"/tables/{table_id}/answer/", {"do": deed}, headers=HTMX)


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
    for _ in range(5):
        queue_up(host)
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
