"""Tells other processes that a table has changed. Only a hint: the sweep repairs any loss."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from channels.layers import BaseChannelLayer

logger = logging.getLogger(__name__)
SEND_TIMEOUT_S = 5


class Relay:
    """Sends hints in batches.

    The layer publishes one message at a time, over several turns of the event loop, so with a
    message for each hint a busy process would fall behind.
    """

    def __init__(self, process_id: str, layer: BaseChannelLayer | None) -> None:
        self._layer = layer
        self._process_id = process_id
        self._untold: dict[str, dict[str, int]] = {}  # for each process, its tables' versions
        self._is_telling = self._is_failing = False

    def note(self, process_ids: Iterable[str], table_id: str, version: int) -> bool:
        """Queue a hint for these processes, and return whether the caller must start `tell`."""
        for process_id in process_ids if self._layer else ():
            if process_id != self._process_id:
                self._untold.setdefault(process_id, {})[table_id] = version
        must_start = bool(self._untold) and not self._is_telling
        self._is_telling |= must_start
        return must_start

    async def tell(self) -> None:
        assert self._layer
        while self._untold:
            process_id = next(iter(self._untold))
            hint = {"type": "changed", "versions": self._untold.pop(process_id)}
            try:
                async with asyncio.timeout(SEND_TIMEOUT_S):
                    await self._layer.send(_channel(process_id), hint)
            except Exception as error:
                self._note_failure(error)
            else:
                self._is_failing = False
        self._is_telling = False

    async def listen(self, on_change: Callable[[str, int], None]) -> None:
        while self._layer:
            try:
                hint = await self._layer.receive(_channel(self._process_id))
            except Exception as error:
                self._note_failure(error)
                await self._layer.flush()  # or the layer would take itself to be still subscribed
                await asyncio.sleep(1)
            else:
                for table_id, version in hint["versions"].items():
                    on_change(table_id, version)

    def _note_failure(self, error: Exception) -> None:
        if not self._is_failing:
            logger.warning("Redis failed (%r); tables on several processes will lag", error)
        self._is_failing = True


def _channel(process_id: str) -> str:
    return f"ddz.{process_id}"
