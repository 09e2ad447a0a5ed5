"""Tells other processes that a table has changed. Only a hint: the sweep repairs any loss."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from channels.layers import BaseChannelLayer

logger = logging.getLogger(__name__)
SEND_TIMEOUT_S = 1


class Relay:
    def __init__(self, process_id: str, layer: BaseChannelLayer | None) -> None:
        self._layer = layer
        self._process_id = process_id
        self._is_failing = False

    def others(self, process_ids: Iterable[str]) -> list[str]:
        return [each for each in process_ids if each != self._process_id] if self._layer else []

    async def tell(self, process_ids: list[str], table_id: str, version: int) -> None:
        assert self._layer
        try:
            async with asyncio.timeout(SEND_TIMEOUT_S):
                for process_id in process_ids:
                    hint = {"type": "changed", "table": table_id, "version": version}
                    await self._layer.send(_channel(process_id), hint)
        except Exception as error:
            self._note_failure(error)
        else:
            self._is_failing = False

    async def listen(self, on_change: Callable[[str, int], None]) -> None:
        while self._layer:
            try:
                hint = await self._layer.receive(_channel(self._process_id))
            except Exception as error:
                self._note_failure(error)
                await self._layer.flush()  # or the layer would take itself to be still subscribed
                await asyncio.sleep(1)
            else:
                on_change(hint["table"], hint["version"])

    def _note_failure(self, error: Exception) -> None:
        if not self._is_failing:
            logger.warning("Redis failed (%r); tables on several processes will lag", error)
        self._is_failing = True


def _channel(process_id: str) -> str:
    return f"ddz.{process_id}"
