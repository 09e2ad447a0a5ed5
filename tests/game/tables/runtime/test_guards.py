"""What a real server does with sockets that misbehave."""

import asyncio
import json
import re
import socket
import time
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from game.realtime import close_codes, socket_limits
from game.tables.runtime import consumer
from tests.support.client import TableClient, Visitor
from tests.support.sockets import another_tab, close_code, flood, is_open, seated

NOT_UNDERSTOOD = [
    "",
    "hello",
    "[]",
    '{"do": "shuffle"}',
    '{"do": "bid", "question": "q", "points": "three"}',
    '{"do": "play", "question": "q", "cards": "3S"}',
    '{"do": "say", "text": "\\ud800"}',
    "[" * 4000,
    '{"do": "ping", "x": ' + "[" * 4000,
    b'{"do": "ping"}',
]


def table_to_watch(site):
    """In a room of its own, where no other test's player has to wait for this absent one."""
    return Visitor(site.url).sit("happy")


def actions_at(site, client):
    return site.sql(f"SELECT action_count FROM tables_table WHERE id = '{client.table_id}'")


async def notice_for(client, message):
    await client.socket.send(message)
    while "notice" not in await client.receive():
        pass
    return client.fragments["notice"]


@pytest.mark.parametrize(
    "origin", [None, "null", "http://other.example", "http://127.0.0.1:1", "http://["]
)
def test_a_socket_from_another_origin_is_refused(shared_site, origin):
    async def run():
        url = f"ws://127.0.0.1:{shared_site.port}/ws/tables/{table_to_watch(shared_site)}/"
        with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
            await connect(url, origin=origin, proxy=None)

    asyncio.run(run())


def test_a_socket_to_nowhere_is_refused(shared_site):
    async def run():
        lost = await TableClient(Visitor(shared_site.url), "nosuchtable").connect()
        assert await close_code(lost) == close_codes.NO_TABLE
        with pytest.raises(InvalidStatus, match="HTTP 403"):
            await connect(f"ws://127.0.0.1:{shared_site.port}/", origin=shared_site.url, proxy=None)

    asyncio.run(run())


def test_only_the_seated_player_can_answer_for_the_seat(shared_site):
    async def run():
        player, stranger = await seated(shared_site.url), await seated(shared_site.url)
        before, answer = actions_at(shared_site, player), json.dumps(await player.next_command())
        for visitor in (Visitor(shared_site.url), stranger.visitor):
            watcher = await TableClient(visitor, player.table_id).connect()
            assert "旁观" in await notice_for(watcher, answer)
            assert not watcher.cards
        assert actions_at(shared_site, player) == before
        assert any(await player.play_hand())

    asyncio.run(run())


def test_a_socket_that_is_moved_has_the_rights_of_each_table_in_turn(shared_site):
    async def move(client, table_id):
        assert (await client.ask("move", "at", table=table_id))["table"] == table_id

    async def run():
        player, stranger = await seated(shared_site.url), await seated(shared_site.url)
        mover = await TableClient(player.visitor, None).connect("/ws/tables/")
        assert await mover.receive() == ["at"]
        await move(mover, player.table_id)
        assert mover.cards == player.cards
        await move(mover, stranger.table_id)
        assert not mover.cards
        assert "旁观" in await notice_for(mover, json.dumps(await stranger.next_command()))
        await mover.send("move", table="nosuchtable")
        assert await close_code(mover) == close_codes.NO_TABLE

    asyncio.run(run())


def test_a_pages_ping_is_answered_however_it_arrives_and_wakes_no_consumer(shared_site):
    def pongs_after(*pieces, count=1):
        heard = b""
        for piece in pieces:
            link.sendall(piece)
            time.sleep(0.02)
        while heard.count(b'id="pong"') < count:
            heard += (more := link.recv(4096))
            assert more
        return heard.count(b'id="pong"')

    ping = Frame(Opcode.TEXT, b'{"do":"ping"}').serialize(mask=True)
    with bare_watcher(shared_site) as link:
        assert pongs_after(ping[:5], ping[5:]) == 1
        assert pongs_after(ping + ping[:5], ping[5:], count=2) == 2
        for _ in range(3 * consumer.MESSAGES_AT_ONCE):  # a consumer would take these for a flood
            link.sendall(ping)
            assert pongs_after() == 1


def test_bad_messages_are_refused_and_the_hand_goes_on(shared_site):
    async def run():
        player = await seated(shared_site.url)
        before, question = actions_at(shared_site, player), player.state["question"]
        notices = {await notice_for(player, message) for message in NOT_UNDERSTOOD}
        assert len(notices) == 1
        for out_of_turn in (
            {"do": "grab", "question": question},
            {"do": "play", "question": question, "cards": ["ZZ"]},
            {"do": "bid", "question": question, "points": 2**62},
        ):
            assert await notice_for(player, json.dumps(out_of_turn)) not in notices
        await player.send("pass", question="an old one")
        assert await is_open(player)
        assert actions_at(shared_site, player) == before
        assert any(await player.play_hand())

    asyncio.run(run())


@pytest.mark.parametrize(("message", "code"), [("x" * 4097, 1009), (["x" * 4000] * 9, 1006)])
def test_an_oversized_message_ends_the_socket(shared_site, message, code):
    async def run():
        player = await seated(shared_site.url)
        with suppress(ConnectionClosed):
            await player.socket.send(message)
        assert await close_code(player) == code

    asyncio.run(run())


def test_floods_are_cut_short_while_another_table_plays(shared_site):
    async def misbehave(player, count, **message):
        tab = await another_tab(player)
        await flood(tab, count, **message)
        return await close_code(tab)

    async def run():
        bystander, player = await seated(shared_site.url), await seated(shared_site.url, "wild")
        deltas, *codes = await asyncio.gather(
            bystander.play_hand(),
            # Too few to fill the queue, so it is their cost that counts.
            misbehave(player, 90, do="hint"),
            misbehave(player, 90, do="history"),
            misbehave(player, 500, do="pass", question="an old one"),
            misbehave(player, 500, do="nonsense"),
        )
        assert codes == [close_codes.FLOODING] * 4
        assert any(deltas)
        assert await is_open(player)

    asyncio.run(run())


def test_a_steady_flood_is_cut_short_too(shared_site):
    async def run():
        player, answered = await seated(shared_site.url), 0
        while await is_open(player):
            answered += 1
            assert answered < 5000
        assert answered >= consumer.MESSAGES_AT_ONCE - 1
        assert player.socket.close_code == close_codes.FLOODING

    asyncio.run(run())


def test_a_reconnect_storm_is_refused_and_keeps_nobody_else_out(shared_site):
    async def knock(player):
        tab = await TableClient(player.visitor, player.table_id).connect()
        with suppress(ConnectionClosed):
            await tab.receive()
        await tab.close()
        return tab.socket.close_code

    async def run():
        player, flatmate = await seated(shared_site.url), await seated(shared_site.url)
        at_once, _ = socket_limits.ACCOUNT_OPENINGS
        codes = await asyncio.gather(*(knock(player) for _ in range(2 * at_once)))
        assert 0 < codes.count(close_codes.FLOODING) <= at_once + 1
        assert any(await (await another_tab(flatmate)).play_hand())

    asyncio.run(run())


def test_a_crowd_of_watchers_at_one_address_is_thinned_but_its_players_are_not(shared_site):
    async def run():
        player = await seated(shared_site.url)
        watcher = TableClient(Visitor(shared_site.url), player.table_id)
        oldest = await another_tab(watcher)
        await asyncio.sleep(0.01)  # so that it is the oldest by the millisecond
        crowd = [await another_tab(watcher) for _ in range(socket_limits.MOST_FOR_AN_ADDRESS)]
        assert await close_code(oldest) == close_codes.REPLACED
        assert all(await asyncio.gather(*map(is_open, [player, *crowd])))
        await asyncio.gather(*(each.close() for each in crowd))

    asyncio.run(run())


def bare_socket(site):
    """One that reads only when told to, through a window as narrow as a bad network's."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    link.settimeout(30)
    link.connect(("127.0.0.1", site.port))
    return link


def bare_watcher(site):
    link = bare_socket(site)
    link.sendall(
        f"GET /ws/tables/{table_to_watch(site)}/ HTTP/1.1\r\n"
        f"Host: 127.0.0.1:{site.port}\r\nOrigin: {site.url}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert link.recv(12) == b"HTTP/1.1 101"
    return link


def pings_until_cut_off(site, at_once):
    with bare_watcher(site) as link, suppress(ConnectionError):
        for _ in range(200):
            link.sendall(Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * at_once)
            time.sleep(0.1)


def test_a_silent_socket_is_pinged_and_dropped_but_one_that_answers_stays(shared_site):
    def listen_until_dropped(link):
        heard = b""
        with link, suppress(ConnectionError):
            while more := link.recv(4096):
                heard += more
        return heard

    async def run(link):
        quiet = await seated(shared_site.url)
        # On a thread, since the quiet player answers pings on this loop.
        heard = await asyncio.to_thread(listen_until_dropped, link)
        assert Frame(Opcode.PING, b"").serialize(mask=False) in heard
        assert shared_site.metric(counter) > before
        await asyncio.sleep(4)  # two of the server's checks, since this socket came later
        assert await is_open(quiet)

    counter = 'ddz_sockets_turned_away_total{reason="silent"}'
    before = shared_site.metric(counter)
    asyncio.run(run(bare_watcher(shared_site)))


@pytest.mark.parametrize(("at_once", "reason"), [(49, "not_reading"), (1500, "too_many_frames")])
def test_a_client_that_only_sends_is_cut_off(shared_site, at_once, reason):
    counter = f'ddz_sockets_turned_away_total{{reason="{reason}"}}'
    before = shared_site.metric(counter)
    pings_until_cut_off(shared_site, at_once)
    assert shared_site.metric(counter) == before + 1


def test_a_client_that_asks_for_pages_and_reads_none_is_cut_off(shared_site):
    request = b"GET /static/img/cards.svg HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"

    def ask_again_and_again(link):
        for _ in range(400):
            link.sendall(request)
            time.sleep(0.02)

    with bare_socket(shared_site) as link, pytest.raises(ConnectionError):
        ask_again_and_again(link)


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 10000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffffff\r\n" + b"x" * (1024 * 1024 + 1),
    ],
    ids=["declared", "chunked"],
)
def test_a_huge_body_is_refused_before_it_has_arrived(shared_site, start):
    with socket.create_connection(("127.0.0.1", shared_site.port), 30) as link:
        link.sendall(b"POST /login/ HTTP/1.1\r\nHost: 127.0.0.1\r\n" + start)
        assert link.recv(12) == b"HTTP/1.1 413"


def test_the_log_names_tables_and_hands_but_no_card_or_secret(shared_site):
    async def run():
        player = await seated(shared_site.url)
        await player.play_hand()
        return player

    player = asyncio.run(run())
    visitor, password = player.visitor, "a long pass phrase"
    visitor.post("/register/", nickname="Logged", password=password, password_again=password)
    ((slug, seed),) = shared_site.sql(
        f"SELECT slug, seed FROM game_hand WHERE table_id = '{player.table_id}' ORDER BY id DESC"
    )[:1]
    log = shared_site.log
    assert f"table {player.table_id[:4]} hand {slug}" in log
    assert player.table_id not in log  # a private table's is its invitation
    [(key,)] = shared_site.sql("SELECT secret_key FROM accounts_siteidentity")
    assert [each for each in (seed, key, password, *visitor.cookies.values()) if each in log] == []
    assert re.findall(r"\b[2-9TJQKA][SHDC]\b", log) == []
    assert shared_site.metric("ddz_move_seconds_count") > 0
