"""Three processes, started together on an empty database, are one site."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Barrier
from urllib.error import HTTPError

import pytest
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Count

from accounts.auth.throttle import WRONG_PASSWORDS
from accounts.models import Reason, Transfer
from game.hands.models import Hand
from game.realtime import close_codes
from game.rooms.halls import hall_of
from game.rooms.models import Room
from game.tables.models import Claim, TableRow
from game.tables.state import store
from tests.chaos import guarantees
from tests.chaos.cluster import Cluster
from tests.chaos.crowd import logged_in
from tests.chaos.stage import crowd_for
from tests.game.friends.support import befriend
from tests.support.client import TableClient, Visitor
from tests.support.club import enrol, set_site
from tests.support.players import make_player
from tests.support.rooms import hurry_rooms
from tests.support.servers import Redis
from tests.support.site import wait_until
from tests.support.sockets import close_code


@pytest.fixture(scope="module")
def three(postgres, django_db_blocker, data_dir):
    with (
        django_db_blocker.unblock(),
        Redis() as redis,
        Cluster(postgres.new_database(), redis.url, size=3) as cluster,
    ):
        yield cluster.start()


def at_once(visitors, act):
    for visitor in visitors:
        visitor.get("/")  # for the forms' token
    barrier = Barrier(len(visitors))

    def run(visitor):
        barrier.wait()
        return act(visitor)

    with ThreadPoolExecutor(len(visitors)) as pool:
        return list(pool.map(run, visitors))


def browsers(cluster, players):
    return [logged_in(player, url) for player, url in zip(players, cycle(cluster.urls))]


def head_count(url, slug):
    room = Room.objects.get(slug=slug)
    _path, page = Visitor(url).get(f"/rooms/{hall_of(room).slug}/")
    badge = re.search(rf'"head-count-{room.pk}">(\d*)', page)
    return int(badge[1] or 0)


def test_they_migrate_once_and_three_players_share_a_table_through_them(three):
    applied = MigrationRecorder.Migration.objects.values("app", "name").annotate(times=Count("pk"))
    assert {migration["times"] for migration in applied} == {1}
    with crowd_for(three, ["novice"] * 3) as crowd:
        crowd.play_hands(1)
        guarantees.check_all(three, crowd)
        table = store.load(Hand.objects.values_list("table_id", flat=True).distinct().get())
        assert sorted(table.links.values()) == [(robot.player.pk,) for robot in crowd.robots]


def test_head_counts_and_presence_are_the_same_through_each(three):
    hurry_rooms(bot_wait_s=None)
    ann, bob = browsers(three, [make_player(), make_player()])
    table_id = ann.sit("wild")
    assert bob.sit("wild") == table_id
    assert [head_count(url, "wild") for url in three.urls] == [2, 2, 2]

    def version_with_viewers_on(processes):
        [(version, state)] = three.nodes[0].sql(
            f"SELECT version, state FROM tables_table WHERE id = '{table_id}'"
        )
        return sum(map(bool, json.loads(state)["links"].values())) == processes and version

    async def seen_by(watcher, processes):
        version = wait_until(lambda: version_with_viewers_on(processes), "the viewers' reports")
        await watcher.until(lambda: int(watcher.state.get("version", 0)) >= version)

    async def watch_ann():
        here, there = [await TableClient(ann, table_id, url).connect() for url in three.urls[::2]]
        watcher = await TableClient(bob, table_id).connect()
        await seen_by(watcher, processes=3)
        await here.close()
        await seen_by(watcher, processes=2)
        assert "offline" not in watcher.fragments["seat-0"]
        await there.close()
        await watcher.until(lambda: "offline" in watcher.fragments["seat-0"])
        await watcher.close()

    asyncio.run(watch_ann())
    for visitor in (ann, bob):
        visitor.post(f"/tables/{table_id}/leave/")
    assert [head_count(url, "wild") for url in three.urls] == [0, 0, 0]
    three.audit()


def test_an_invite_a_notice_and_a_closed_door_reach_a_page_on_another(three):
    host = enrol(make_player("Ann"))
    friend = befriend(host)
    ann, bob = browsers(three, [host, friend])
    page = TableClient(bob, None)
    try:
        with asyncio.Runner() as loop:
            loop.run(page.connect("/ws/player/?topics=friend_call+notices"))
            ann.post(f"/players/{friend.pk}/invite/")
            loop.run(page.until(lambda: "Ann" in "".join(page.frames)))
            set_site(notice_en="Eight tonight")
            loop.run(page.until(lambda: "Eight tonight" in "".join(page.frames)))
            set_site(door="code")
            assert loop.run(close_code(page)) == close_codes.SHUT_OUT
        assert [visitor.get("/rules/")[0] for visitor in (ann, bob)] == ["/rules/", "/entrance/"]
    finally:
        set_site(door="anyone")
    three.audit()


def test_a_rate_limit_counts_across_them(three):
    tries, target = WRONG_PASSWORDS.tries, make_player(password="the right one")

    def guess(visitor):
        try:
            visitor.post("/login/", username=target.nickname, password="a wrong one")
        except HTTPError as error:
            return error.code
        return 200

    visitors = [Visitor(url) for url, _ in zip(cycle(three.urls), range(tries + 5))]
    assert sorted(at_once(visitors, guess)) == [200] * tries + [429] * 5
    three.audit()


@pytest.mark.parametrize("fixture", ["three", "on_sqlite"])
def test_relief_and_seats_asked_for_by_many_requests_at_once(fixture, request):
    cluster = request.getfixturevalue(fixture)
    hurry_rooms(bot_wait_s=None)
    poor, eager, crowd = make_player(coins=1), make_player(), [make_player() for _ in range(9)]

    at_once(browsers(cluster, [poor] * 9), lambda visitor: visitor.post("/relief/"))
    assert Transfer.objects.filter(target=poor, reason=Reason.RELIEF).count() == 1

    rooms = cycle(["wild", "four-wilds"])
    seats = at_once(browsers(cluster, [eager] * 9), lambda visitor: visitor.sit(next(rooms)))
    assert set(seats) == {Claim.objects.get(pk=eager.pk).table_id}

    seats = at_once(browsers(cluster, crowd), lambda visitor: visitor.sit("happy"))
    assert sorted(map(seats.count, set(seats))) == [3, 3, 3]
    assert TableRow.objects.filter(room__slug="happy").count() == 3
    cluster.audit()
