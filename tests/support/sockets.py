"""For tests of what the server does to a socket."""

import asyncio
import json

from websockets.exceptions import ConnectionClosed

from tests.support.client import TableClient, Visitor


async def seated(url, room="novice"):
    """A new guest, at a table where it is his turn to answer."""
    visitor = Visitor(url)
    client = await TableClient(visitor, visitor.sit(room)).connect()
    await client.until(lambda: client.buttons)
    return client


async def another_tab(client, url=None):
    tab = await TableClient(client.visitor, client.table_id, url).connect()
    await tab.receive()
    return tab


async def close_code(client):
    """Reads until the server closes the socket."""
    try:
        async with asyncio.timeout(30):
            while True:
                await client.socket.recv()
    except ConnectionClosed:
        return client.socket.close_code


async def is_open(client):
    try:
        await client.ask("ping", "pong")
    except ConnectionClosed:
        return False
    return True


async def flood(client, count, **message):
    try:
        for _ in range(count):
            await client.socket.send(json.dumps(message))
    except ConnectionClosed:
        pass
