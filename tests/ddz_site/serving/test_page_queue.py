"""The queue for pages, in front of a stand-in for Django that answers when it is told to."""

import asyncio
from types import SimpleNamespace

import pytest
from asgiref.sync import sync_to_async

from accounts.errands import stand_aside
from ddz_site.serving import page_queue
from ddz_site.serving.kept_files import KeptFiles
from game.realtime.turn_queue import Need
from game.tables.runtime import process
from game.tables.runtime.hub import Hub

TABLE = "/tables/abcdefghijkl/"


class Crowd:
    def __init__(self, hub):
        self.hub, self.served, self.may_end = hub, [], asyncio.Event()
        self._site = KeptFiles(self._page, queue=page_queue.PageQueue)

    async def ask(self, path, body=b"", *, is_known=True, language=b"zh"):
        headers = [(b"cookie", b"sessionid=x" * is_known), (b"accept-language", language)]
        scope = {"scheme": "http", "path": path, "method": "POST" if body else "GET"}
        visit = SimpleNamespace(says=asyncio.Queue(), sent=[])
        visit.says.put_nowait({"type": "http.request", "body": body})

        async def send(message):
            visit.sent.append(message)

        visit.task = asyncio.create_task(
            self._site(scope | {"headers": headers}, visit.says.get, send)
        )
        await asyncio.sleep(0)
        return visit

    async def _page(self, scope, receive, send):
        self.served.append(scope["path"] + (await receive())["body"].decode())
        if scope["path"] == "/solver/":
            await sync_to_async(stand_aside)()
        await self.may_end.wait()
        await send({"status": 200, "headers": [(b"Cache-Control", b"immutable")]})
        await send({"body": b"content"})


async def status_of(visit):
    await visit.task
    return visit.sent[0]["status"] if visit.sent else None


@pytest.fixture
def with_a_crowd(monkeypatch):
    async def run(scenario):
        monkeypatch.setattr(process.tables, "publish", process.tables.publish)
        monkeypatch.setattr(process, "_hub", Hub(process.tables))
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
        visits = [await crowd.ask("/static/a.0123456789ab.js") for _ in range(50)]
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


def test_whoever_has_gone_is_not_served(with_a_crowd):
    async def scenario(crowd):
        visits = [await crowd.ask("/") for _ in range(4)]
        visits[2].says.put_nowait({"type": "http.disconnect"})
        assert await status_of(visits[2]) is None
        crowd.may_end.set()
        assert await status_of(visits[3]) == 200
        assert len(crowd.served) == 3

    with_a_crowd(scenario)


def test_those_on_the_way_to_a_table_go_first_and_strangers_last(with_a_crowd, settings):
    async def scenario(crowd):
        visits = [
            await crowd.ask("/tournaments/"),
            await crowd.ask("/rules/", is_known=False),
            await crowd.ask("/"),
            await crowd.ask(TABLE),
        ]
        crowd.may_end.set()
        assert [await status_of(visit) for visit in visits] == [200] * 4
        assert crowd.served == ["/tournaments/", TABLE, "/", "/rules/"]

    settings.PAGES_AT_ONCE = 1
    with_a_crowd(scenario)


def test_whoever_would_wait_too_long_is_told_so_in_their_language(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        *_, patient = [await crowd.ask("/") for _ in range(3)]
        for language, words in ((b"zh", 'lang="zh'), (b"en", 'lang="en')):
            stranger = await crowd.ask("/", is_known=False, language=language)
            assert await status_of(stranger) == 503
            assert b"Refresh" in dict(stranger.sent[0]["headers"])
            assert words in stranger.sent[1]["body"].decode()
        crowd.may_end.set()
        assert await status_of(patient) == 200

    monkeypatch.setitem(page_queue.PATIENCE_S, Need.OPTIONAL, 0.01)
    with_a_crowd(scenario)


def test_a_queue_that_is_full_still_takes_those_on_the_way_to_a_table(with_a_crowd, monkeypatch):
    async def scenario(crowd):
        visits = [await crowd.ask(path) for path in ["/"] * 4 + [TABLE]]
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
