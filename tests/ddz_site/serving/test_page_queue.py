"""The queue for pages, in front of a stand-in for Django that answers when it is told to."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest
from asgiref.sync import sync_to_async

from accounts.errands import stand_aside
from ddz_site.serving import page_queue, quick_answers, shares, static_files
from game.realtime.turn_queue import Need
from game.tables.runtime import process
from game.tables.runtime.hub import Hub

TABLE = "/tables/abcdefghijkl/"
FILE = "/static/a.0123456789ab.js"
DOWNLOAD = "/account/hands.jsonl"
SEATED = 1


class Crowd:
    """Also stands in for the database's word on who a visitor is."""

    def __init__(self, hub):
        self.hub, self.served, self.may_end = hub, [], asyncio.Event()
        self._site, self._newcomers = page_queue.PageQueue(self._page, self), count(1000)
        self.cost_s, self.logs_in = 0, False

    async def player_id(self, scope):
        return scope["player"]

    async def holds_a_seat(self, player_id):
        return player_id == SEATED

    def open_a_table(self):
        self.hub.counted_sockets["socket"] = SimpleNamespace(player_id=SEATED)

    async def ask(self, path, body=b"", *, player=None, is_known=True, reads=True, **headers):
        """By default, each request is another player's. All come from one address."""
        headers = [(name.replace("_", "-").encode(), value) for name, value in headers.items()]
        scope = {"scheme": "http", "path": path, "method": "POST" if body else "GET"}
        scope["client"] = ["192.0.2.1", 0]
        scope["player"] = player or next(self._newcomers) if is_known else None
        visit = SimpleNamespace(says=asyncio.Queue(), sent=[])
        visit.says.put_nowait({"type": "http.request", "body": body})

        async def send(message):
            visit.sent.append(message)
            if message.get("more_body") and not reads:
                await asyncio.Event().wait()

        visit.task = asyncio.create_task(
            self._site(scope | {"headers": headers}, visit.says.get, send)
        )
        await settle()
        return visit

    async def _page(self, scope, receive, send):
        self.served.append(scope["path"] + (await receive())["body"].decode())
        if scope["path"] == "/solver/":
            await sync_to_async(stand_aside)()
        if scope["path"] == DOWNLOAD:
            await send({"status": 200, "headers": [(b"Content-Disposition", b"attachment")]})
            for _ in range(3):
                await send({"body": b"a part", "more_body": True})
        else:
            await self.may_end.wait()
        if meter := scope.get("meter"):
            meter.take, meter.has_logged_in = lambda: self.cost_s, self.logs_in
        await send({"status": 200, "headers": [(b"Cache-Control", b"immutable")]})
        await send({"body": b"content"})


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def status_of(visit):
    await visit.task
    return visit.sent[0]["status"] if visit.sent else None


@pytest.fixture
def with_a_crowd(monkeypatch):
    async def run(scenario):
        monkeypatch.setattr(process.tables, "publish", process.tables.publish)
        monkeypatch.setattr(process, "_hub", Hub(process.tables))
        monkeypatch.setattr(static_files, "_collected", lambda: {FILE.removeprefix("/static/")})
        monkeypatch.setattr(quick_answers, "PEAK", (1000, 1))  # it has a test with a clock
        await scenario(Crowd(process.hub()))

    return lambda scenario: asyncio.run(run(scenario))


def test_a_crowd_at_one_page_or_with_passwords_holds_up_no_other_page(with_a_crowd):
    async def scenario(crowd):
        asked = [("/tournaments/", b""), ("/login/", b"password=1"), ("/register/", b"password=2")]
        visits = [await crowd.ask(*each) for _ in range(60) for each in asked]
        await crowd.ask("/", is_known=False)
        assert sorted(crowd.served) == [
            "/",
            "/login/password=1",
            "/register/password=2",
            *["/tournaments/"] * 2,
        ]
        crowd.may_end.set()
        assert {await status_of(visit) for visit in visits} == {200}

    with_a_crowd(scenario)


def test_a_crowd_that_queues_for_a_file_gets_the_first_answer_to_it(with_a_crowd):
    async def scenario(crowd):
        visits = [await crowd.ask(FILE, is_known=False) for _ in range(50)]
        crowd.may_end.set()
        assert {await status_of(visit) for visit in visits} == {200}
        assert len(crowd.served) == page_queue.IN_A_LANE_AT_ONCE

    with_a_crowd(scenario)


def test_pages_that_wait_for_the_pool_hold_no_place(with_a_crowd, settings):
    async def scenario(crowd):
        visits = [await crowd.ask(path) for path in ["/solver/"] * 3 + ["/"]]
        async with asyncio.timeout(30):
            while len(crowd.served) < len(visits):
                await asyncio.sleep(0.001)
        crowd.may_end.set()
        assert {await status_of(visit) for visit in visits} == {200}

    settings.PAGES_AT_ONCE = 1
    with_a_crowd(scenario)


def test_while_others_play_quick_pages_run_one_by_one(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        crowd.open_a_table()
        visits = [await crowd.ask(path) for path in ("/", "/rules/", "/titles/")]
        visits += [await crowd.ask(TABLE, player=SEATED), await crowd.ask("/login/", b"password")]
        assert crowd.served == ["/", TABLE, "/login/password"]
        crowd.may_end.set()
        assert {await status_of(visit) for visit in visits} == {200}
        assert crowd.hub.page_alone.is_empty

    monkeypatch.setattr(page_queue, "ALONE_S", 1000)
    with_a_crowd(scenario)


def test_a_slow_page_does_not_run_alone_for_long(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        crowd.open_a_table()
        for path in ("/", "/rules/", "/titles/"):
            await crowd.ask(path)
        assert crowd.served == ["/", "/rules/", "/titles/"]

    monkeypatch.setattr(page_queue, "ALONE_S", 0)
    with_a_crowd(scenario)


def test_whoever_has_gone_is_not_served(with_a_crowd):
    async def scenario(crowd):
        visits = [await crowd.ask("/") for _ in range(4)]
        visits[2].says.put_nowait({"type": "http.disconnect"})
        assert await status_of(visits[2]) is None
        crowd.may_end.set()
        assert await status_of(visits[3]) == 200
        assert len(crowd.served) == 3

    with_a_crowd(scenario)


def test_those_on_the_way_to_their_seat_go_first_and_strangers_last(with_a_crowd, settings):
    async def scenario(crowd):
        visits = [
            await crowd.ask("/tournaments/"),
            await crowd.ask("/rules/", is_known=False),
            await crowd.ask("/"),
            await crowd.ask("/resume/"),
            await crowd.ask(TABLE, player=SEATED),
        ]
        crowd.may_end.set()
        assert [await status_of(visit) for visit in visits] == [200] * 5
        assert crowd.served == ["/tournaments/", TABLE, "/", "/resume/", "/rules/"]

    settings.PAGES_AT_ONCE = 1
    with_a_crowd(scenario)


def test_whoever_would_wait_too_long_is_told_so_in_their_language(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        *_, patient = [await crowd.ask("/") for _ in range(3)]
        for language, words in ((b"zh", 'lang="zh'), (b"en", 'lang="en')):
            stranger = await crowd.ask("/", is_known=False, accept_language=language)
            assert await status_of(stranger) == 503
            assert b"Refresh" in dict(stranger.sent[0]["headers"])
            assert words in stranger.sent[1]["body"].decode()
        crowd.may_end.set()
        assert await status_of(patient) == 200

    monkeypatch.setitem(page_queue.PATIENCE_S, Need.OPTIONAL, 0.01)
    with_a_crowd(scenario)


def test_a_queue_that_is_full_still_takes_those_on_the_way_to_a_table(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        visits = [await crowd.ask("/") for _ in range(4)] + [await crowd.ask(TABLE, player=SEATED)]
        crowd.may_end.set()
        assert [await status_of(visit) for visit in visits] == [200, 200, 200, 503, 200]

    monkeypatch.setattr(page_queue, "MOST_WAITING", 1)
    with_a_crowd(scenario)


@pytest.mark.parametrize(
    ("path", "body", "waits"),
    [
        ("/admin/login/", b"any", True),
        ("/admin/accounts/player/1/do/reset-password/", b"any", True),
        ("/account/password/", b"any", True),
        ("/account/delete/", b"any", True),
        ("/account/recovery-code/", b"any", True),
        ("/recover/", b"any", True),
        ("/login/", b"", False),
        ("/account/recovery-code/saved/", b"any", False),
        ("/admin/accounts/player/1/do/ban/", b"reason=sold a password", False),
    ],
)
def test_only_a_form_that_hashes_a_password_waits_behind_others(with_a_crowd, path, body, waits):
    async def scenario(crowd):
        visits = [await crowd.ask("/register/", b"any") for _ in range(2)]
        visits.append(await crowd.ask(path, body))
        assert len(crowd.served) == (2 if waits else 3)
        crowd.may_end.set()
        assert {await status_of(visit) for visit in visits} == {200}

    with_a_crowd(scenario)


@pytest.mark.parametrize(
    "path", ["/play/", "/rooms/novice/enter/", "/friends/", "/ranked/play/", "/daily/today/1/play/"]
)
def test_a_full_site_gives_no_new_seat_but_lets_a_player_to_the_table(with_a_crowd, path):
    async def scenario(crowd):
        crowd.hub.strain.is_short_of_connections = True
        crowd.may_end.set()
        visits = [await crowd.ask(path, b"any"), await crowd.ask(f"{TABLE}leave/", b"any")]
        assert [await status_of(visit) for visit in visits] == [503, 200]

    with_a_crowd(scenario)


def refused(visits):
    return [visit.sent[0]["status"] for visit in visits if visit.task.done()]


def longest_wait_s(crowd):
    return max(queue.longest_wait_s() for queue in crowd.hub.queues())


@pytest.mark.parametrize(
    "who", [{"player": 7}, {"is_known": False, "cookie": b"csrftoken=same"}], ids=str
)
def test_past_a_small_backlog_a_visitor_is_refused_at_once_and_another_is_next(with_a_crowd, who):
    async def scenario(crowd):
        visits = [await crowd.ask("/", **who) for _ in range(150)]
        assert refused(visits) == [429] * (150 - shares.AT_ONCE - shares.MOST_WAITING)
        assert "请稍作休息" in visits[-1].sent[1]["body"].decode()
        visits.append(await crowd.ask("/", b"another's", is_known=False))
        crowd.may_end.set()
        assert [await status_of(visit) for visit in visits].count(200) == 16
        assert crowd.served.index("/another's") == shares.AT_ONCE

    with_a_crowd(scenario)


def test_whoever_goes_on_after_many_refusals_waits_for_each(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        visits = [await crowd.ask("/", player=7) for _ in range(30)]
        assert refused(visits) == [429] * 5

    monkeypatch.setattr(quick_answers, "REFUSALS", (5, 1e-9))
    with_a_crowd(scenario)


def test_invented_cookies_are_bounded_together_and_keep_no_player_waiting(with_a_crowd):
    async def scenario(crowd):
        cookies = (b"csrftoken=%d; sessionid=%032d" % (number, number) for number in range(400))
        visits = [await crowd.ask("/", is_known=False, cookie=each) for each in cookies]
        assert refused(visits) == [429] * (400 - shares.AT_ONCE - shares.FOR_STRANGERS.most_waiting)
        player = await crowd.ask("/", b"a player's")
        crowd.may_end.set()
        assert await status_of(player) == 200
        assert crowd.served.index("/a player's") == page_queue.IN_A_LANE_AT_ONCE

    with_a_crowd(scenario)


def test_no_backlog_passes_for_an_outage_unless_players_with_seats_wait(with_a_crowd):
    async def scenario(crowd):
        slow_pages = [f"/hands/a/{page}" for page in ("", "coach/", "play/", "analysis/")]
        for path in slow_pages * 40:
            await crowd.ask(path, player=SEATED)  # the loser
            await crowd.ask(path)  # and one of the loser's new guests
        for _ in range(100):
            await crowd.ask(TABLE)
        await crowd.ask(TABLE, b"own", player=SEATED)
        assert crowd.served[-1] == f"{TABLE}own"
        assert longest_wait_s(crowd) == 0
        for _ in range(2):
            await crowd.ask(TABLE, player=SEATED)
        assert longest_wait_s(crowd) > 0

    with_a_crowd(scenario)


def test_a_club_that_arrives_at_one_address_waits_for_nothing_but_the_work(with_a_crowd):
    async def scenario(crowd):
        crowd.open_a_table()
        steps = [("/", b"", 0.02), ("/register/", b"form", 0.4), ("/play/", b"form", 0.1)]
        for path, body, crowd.cost_s in [*steps, *[(FILE, b"", 0)] * 15]:
            crowd.logs_in = bool(body)
            visits = [await crowd.ask(path, body, is_known=False) for _ in range(80)]
            crowd.may_end.set()
            for _ in range(3 * len(visits)):
                await settle()
            assert refused(visits) == [200] * 80
            crowd.may_end.clear()

    with_a_crowd(scenario)


@pytest.mark.parametrize(
    ("who", "is_playing", "rests"),
    [
        ({"player": 7}, True, True),
        ({"is_known": False}, True, True),
        ({"player": 7}, False, False),
        ({"player": SEATED}, True, False),
    ],
)
def test_one_page_after_another_earns_a_rest_if_others_play(with_a_crowd, who, is_playing, rests):
    async def scenario(crowd):
        if is_playing:
            crowd.open_a_table()
        crowd.cost_s = 0.3
        crowd.may_end.set()
        visits = [await crowd.ask("/", **who) for _ in range(12)]
        assert visits[-1].task.done() != rests
        assert await status_of(await crowd.ask("/")) == 200
        assert await status_of(await crowd.ask(TABLE, player=7)) == 200

    with_a_crowd(scenario)


@pytest.mark.parametrize(("who", "rests"), [({"player": 7}, True), ({"is_known": False}, False)])
def test_one_wrong_password_after_another_slows_an_account_but_not_a_club(with_a_crowd, who, rests):
    async def scenario(crowd):
        crowd.open_a_table()
        crowd.cost_s = 0.3
        crowd.may_end.set()
        visits = [await crowd.ask("/login/", b"wrong", **who) for _ in range(8)]
        assert visits[-1].task.done() != rests

    with_a_crowd(scenario)


@pytest.mark.parametrize(("path", "at_once"), [("/", 1), ("/solver/", shares.AT_ONCE)])
def test_beside_a_table_a_visitor_runs_one_page_at_a_time_but_may_wait_for_more(
    with_a_crowd, path, at_once
):
    async def scenario(crowd):
        crowd.open_a_table()
        for _ in range(5):
            await crowd.ask(path, player=7)
            await sync_to_async(int)()  # the page's thread has had its turn
            await settle()
        assert len(crowd.served) == at_once

    with_a_crowd(scenario)


def test_files_are_slowed_unless_a_page_has_earned_them(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        crowd.open_a_table()
        crowd.may_end.set()
        assert refused([await crowd.ask(FILE) for _ in range(50)]) == [200] * 40
        await crowd.ask("/")
        assert refused([await crowd.ask(FILE) for _ in range(70)]) == [200] * 60

    monkeypatch.setattr(quick_answers, "FILES", (40, 1e-9))
    with_a_crowd(scenario)


def test_downloads_that_nobody_reads_keep_no_place_from_others(with_a_crowd):
    async def scenario(crowd):
        stalled = [await crowd.ask(DOWNLOAD, reads=False) for _ in range(20)]
        assert {len(visit.sent) for visit in stalled} == {2}
        assert await status_of(await crowd.ask(DOWNLOAD)) == 200
        assert all(queue.is_empty for queue in crowd.hub.queues())

    with_a_crowd(scenario)
