"""Holds a request or a socket back, while listening for its client to go."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from game.tables.runtime import process

T = TypeVar("T")


async def hear_out(receive: Any) -> Any:
    """Read all that the client says before it waits. Returns a `receive` that says it again."""
    heard = [await receive()]
    while heard[-1].get("more_body"):
        heard.append(await receive())

    async def receive_again() -> Any:
        return heard.pop(0) if heard else await receive()

    return receive_again


def can_spare_a_connection() -> bool:
    return not process.hub().strain.is_short_of_connections


async def outlasts(pause_s: float, receive: Any) -> bool:
    """Pause, if a connection can be spared for that, and say whether the client is still there."""
    if not pause_s or not can_spare_a_connection():
        return True
    return bool(await unless_gone(asyncio.sleep(pause_s, result=True), receive))


async def unless_gone(waiting: Coroutine[Any, Any, T], receive: Any) -> T | None:
    """Wait, and return None if the client goes first, which is all that it can still say."""
    turn, gone = asyncio.ensure_future(waiting), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([turn, gone], return_when=asyncio.FIRST_COMPLETED)
        return None if gone.done() else turn.result()
    finally:
        turn.cancel()
        gone.cancel()
