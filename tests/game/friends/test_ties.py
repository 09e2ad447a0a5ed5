from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts.auth import deletion
from accounts.models import Player
from accounts.refusals import Refusal
from game import audit
from game.friends import invites, ties, views
from game.friends.models import AppearsOffline, Invite, Tie
from game.friends.ties import Relation
from game.tables.jobs import HOURLY
from game.tables.screen.viewer import Screen
from game.wiring import JOBS
from tests.accounts.support import at_once
from tests.game.friends.support import befriend, come_online, tap
from tests.game.private.support import join, make_table
from tests.support.hands import store_hand
from tests.support.jobs import run_jobs
from tests.support.news import OpenPage, words
from tests.support.players import client_of, make_player


def test_a_request_from_a_card_reaches_any_page_and_is_accepted(world, calendar):
    ann, bo = make_player("<Ann>"), make_player("Bo")
    hers, his = client_of(ann), client_of(bo)
    page = OpenPage(his.get("/tasks/"), bo, timezone.now)
    come_online(world, bo)
    assert "Add as a friend" in hers.get(f"/players/{bo.pk}/card/").text
    assert "Add as a friend" not in hers.get(f"/players/{ann.pk}/").text
    assert "no longer open" in tap(his, ann, "accept").text
    assert "Request sent" in tap(hers, bo, "ask").text
    assert "no longer open" in tap(hers, bo, "accept").text, "not one's own"
    frame = page.news()
    assert ("<Ann> would like to be your friend" in words(frame), "<Ann>" in frame) == (True, False)

    world.skip(61_000)
    frame = page.news()
    assert ("data-requests" in frame, "Ann" in frame) == (True, False), "only the dot is left"
    assert "Accept the request" in his.get(f"/players/{ann.pk}/").text
    tap(his, ann, "accept"), tap(his, ann, "accept"), tap(hers, bo, "drop")
    assert ties.circle_of(ann.pk) == ties.circle_of(bo.pk) == {ann.pk, bo.pk}
    assert page.news() == '<div id="friend-call" aria-live="polite"></div>'
    tap(hers, bo, "unfriend")
    assert not Tie.objects.exists()


def test_a_link_makes_a_stranger_a_guest_only_once_the_button_is_pressed(world):
    ann, stranger = make_player("Ann"), Client()
    link = client_of(ann).get("/friends/list/").context["link"]
    assert 'og:title" content="Add Ann as a friend"' in stranger.get(link).text
    assert Player.objects.count() == 1
    page = stranger.post(f"/players/{ann.pk}/tie/", {"do": "ask"}, follow=True)
    assert "Your request has gone to Ann." in page.text
    assert ties.relation(ann.pk, Player.objects.get(is_guest=True).pk) is Relation.ASKED


def test_people_are_found_by_name_and_among_those_recently_played_with(world):
    me, met, asked, gone = (make_player(name) for name in ("Me", "Met", "Asked", "Gone"))
    store_hand([me, met, asked]), store_hand([me, met]), store_hand([me, gone])
    store_hand([met, make_player("Unmet")])
    ties.ask(me.pk, asked.pk, timezone.now())
    deletion.delete_account(gone.pk, timezone.now())
    get = partial(client_of(me).get, "/friends/list/")
    assert [(each.nickname, each.hands) for each in get().context["recent"]] == [("Met", 2)]
    assert get({"name": " ｍＥＴ "}).url == f"/players/{met.pk}/add/"
    assert "No player has that nickname" in get({"name": f"#{gone.pk}"}).text


def test_requests_are_throttled_for_one_person_and_in_all(world, calendar, monkeypatch):
    ann, bo = make_player(), make_player()
    client = client_of(ann)
    for _try in range(3):
        assert "Request sent" in tap(client, bo, "ask").text
        ties.drop_request(bo.pk, ann.pk)
    assert "Try again in 24 hours" in tap(client, bo, "ask").text
    monkeypatch.setattr(views, "REQUESTS", type(views.REQUESTS)("few", 1, timedelta(minutes=5)))
    assert "Request sent" in tap(client, make_player(), "ask").text
    assert "Try again in 5 minutes" in tap(client, make_player(), "ask").text
    assert Tie.objects.count() == 1


@pytest.mark.parametrize("limit", ["MOST_WAITING", "MOST_FRIENDS", "MOST_BLOCKS"])
def test_each_list_has_an_end(world, monkeypatch, limit):
    monkeypatch.setattr(ties, limit, 1)
    ann, now = make_player(), timezone.now()
    add = {
        "MOST_WAITING": lambda: ties.ask(ann.pk, make_player().pk, now),
        "MOST_FRIENDS": lambda: befriend(ann),
        "MOST_BLOCKS": lambda: ties.block(ann.pk, make_player().pk, now),
    }[limit]
    add()
    with pytest.raises(Refusal, match=r"[Tt]oo many|full"):
        add()


def test_a_block_ends_a_friendship_and_stops_requests_both_ways(world):
    bo = befriend(ann := make_player())
    hers, his = client_of(ann), client_of(bo)
    invites.send(bo.pk, ann.pk, "sometable", timezone.now())
    tap(hers, bo, "block")
    assert (ties.circle_of(bo.pk), Invite.objects.count()) == ({bo.pk}, 0)
    assert "not taking friend requests" in tap(his, ann, "ask").text
    assert "Unblock them first" in tap(hers, bo, "ask").text
    assert "only your friends" in his.post(f"/players/{ann.pk}/invite/", follow=True).text
    for deed in ("block", "unblock", "drop", "unfriend"):
        tap(his, ann, deed)
    assert ties.relation(ann.pk, bo.pk) is Relation.BLOCKING, "only she can lift it"
    tap(hers, bo, "unblock")
    assert "Request sent" in tap(his, ann, "ask").text


def test_a_block_keeps_talk_from_being_sent_seated_or_watching(world, pages):
    host, watcher = make_table(world), make_player()
    rude, third = join(host), join(host)

    def heard(player):
        return Screen(player.pk, host.table, "en").page_parts(host.table, world.now_ms)["talk"]

    ties.block(watcher.pk, rude.player.pk, timezone.now())
    rude.send("say", text="earlier")
    assert "earlier" in heard(host.player)
    tap(client_of(host.player), rude.player, "block")
    rude.send("say", text="later")
    rude.send("throw", key="egg", seat=host.seat)
    host.send("say", text="retort")
    for said in ("earlier", "later", "🥚"):
        assert said not in heard(host.player) + heard(watcher)
        assert said in heard(third.player)
    assert ("retort" in heard(rude.player), "retort" in heard(watcher)) == (False, True)


def test_deleting_an_account_and_time_clear_ties_away(world, calendar):
    friend, asker, now = befriend(ann := make_player()), make_player(), timezone.now()
    ties.block(make_player().pk, ann.pk, now)
    ties.ask(asker.pk, friend.pk, now)
    invites.send(friend.pk, ann.pk, "sometable", now)
    ties.appear_offline(ann.pk, True)
    deletion.delete_account(ann.pk, now)
    assert [model.objects.count() for model in (Tie, Invite, AppearsOffline)] == [1, 0, 0]
    assert "has been deleted" in tap(client_of(friend), ann, "ask").text
    befriend(friend)
    world.skip(30 * 24 * 3_600_000)
    run_jobs([job for job in JOBS if job.every_ms == HOURLY], world.tables)
    assert list(Tie.objects.values_list("kind", flat=True)) == ["friend", "friend"]


def test_the_audit_finds_a_one_sided_friendship_and_the_admin_lists_it(damaged_world):
    befriend(ann := make_player(is_staff=True, is_superuser=True), "Bo")
    Tie.objects.filter(player=ann).delete()
    (finding,) = audit.findings()
    assert "the way back is “none”" in finding
    assert "Is a friend of" in client_of(ann).get("/admin/friends/tie/?q=Bo").text


def test_requests_and_blocks_that_cross_are_settled(transactional_db):
    ann, bo, cy, now = make_player().pk, make_player().pk, make_player().pk, timezone.now()
    at_once(partial(ties.ask, ann, bo, now), partial(ties.ask, bo, ann, now))
    assert ties.relation(ann, bo) is ties.relation(bo, ann) is Relation.FRIEND
    ties.ask(ann, cy, now)
    at_once(partial(ties.accept, cy, ann, now), partial(ties.block, ann, cy, now))
    assert (ties.relation(ann, cy), ties.relation(cy, ann)) == (Relation.BLOCKING, Relation.NONE)
