"""The player's socket, through a real server."""

import asyncio
import re

from game.realtime import close_codes, player_socket, socket_limits
from tests.support.client import TableClient, Visitor
from tests.support.news import news_path, words
from tests.support.sockets import close_code, flood, is_open


def guest(site):
    visitor = Visitor(site.url)
    visitor.post(f"/tables/{visitor.sit('happy')}/leave/")
    return visitor


async def listen(visitor, path="/"):
    return await TableClient(visitor, None).connect(news_path(visitor.get(path)[1]))


async def hears(page, pattern):
    await page.until(lambda: page.frames and re.search(pattern, page.frames[-1]))


def test_the_lobby_follows_the_balance_the_seat_and_the_rooms(shared_site):
    async def run():
        visitor = guest(shared_site)
        lobby = await listen(visitor, "/rooms/classic/")
        watch = await listen(Visitor(shared_site.url), "/watch/")
        player_id = re.search(r"player=(\d+)", lobby.socket.request.path)[1]
        await hears(lobby, 'id="own-state"')
        shared_site.sql(f"UPDATE accounts_player SET coins = 7 WHERE id = {player_id}")
        await hears(lobby, r'id="own-state"[^>]* True')  # relief is needed
        assert "入座" not in lobby.frames[-1]
        assert 'class="obstacle"' in lobby.frames[-1]
        assert re.search(r"\b7\b", words(lobby.frames[-1]))
        shared_site.sql(f"UPDATE accounts_player SET coins = 5000 WHERE id = {player_id}")
        table = await TableClient(visitor, visitor.sit()).connect()
        await hears(lobby, r'id="own-state".*\s*<p class="notice')
        await table.until(lambda: table.buttons)
        await hears(watch, table.table_id)

    asyncio.run(run())


def test_an_address_that_names_another_player_gets_none_of_their_news(shared_site):
    async def run():
        path = news_path(guest(shared_site).get("/")[1])
        stranger = await TableClient(Visitor(shared_site.url), None).connect(path)
        await hears(stranger, 'id="head-count-classic')
        assert 'id="own-' not in "".join(stranger.frames)

    asyncio.run(run())


def test_an_address_of_nonsense_gets_an_open_socket_and_logs_no_fault(shared_site):
    async def run():
        topics = "call+next_table+panel+standings+tournaments+lock+nosuch"
        path = f"/ws/player/?topics={topics}&subject=%00%ff&page={'9' * 60}&path=%3Cb%3E&player=x"
        page = await TableClient(guest(shared_site), None).connect(path)
        await page.until(lambda: "part-past" in page.fragments)
        assert await is_open(page)

    asyncio.run(run())


def test_it_ends_with_its_log_in_a_flood_or_too_many_tabs(shared_site):
    async def run():
        visitor = guest(shared_site)
        oldest, noisy, *_, newest = [
            await listen(visitor, "/rules/") for _ in range(socket_limits.MOST_FOR_AN_ACCOUNT + 1)
        ]
        assert await close_code(oldest) == close_codes.REPLACED
        await flood(noisy, 2 * player_socket.MESSAGES_AT_ONCE, do="anything")
        assert await close_code(noisy) == close_codes.FLOODING
        visitor.post("/logout/", sure="")
        assert await close_code(newest) == close_codes.FORBIDDEN

    asyncio.run(run())
