"""Tells open sockets that something changed. It never fails, or delays, the change itself."""

import asyncio
import logging
import threading
from functools import cache, partial
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

SEND_SECONDS = 5
REST_SECONDS = 0.02
"""Between trips, so that a busy process makes few. A lone message goes at once."""


class _Courier:
    """Sends together whatever has come in since it last sent."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._waiting: list[tuple[str, dict[str, Any]]] = []
        self._sending: asyncio.Task[None] | None = None

    def take(self, group: str, message: dict[str, Any]) -> None:
        self._waiting.append((group, message))
        self._sending = self._sending or self.loop.create_task(self._send())

    async def _send(self) -> None:
        while messages := self._waiting:
            self._waiting = []
            try:
                async with asyncio.timeout(SEND_SECONDS):
                    await get_channel_layer().group_send_all(messages)
            except Exception as error:
                logger.warning("Pages will catch up by themselves: %s", type(error).__name__)
            await asyncio.sleep(REST_SECONDS)
        self._sending = None


_server_courier: _Courier | None = None


def send_from(loop: asyncio.AbstractEventLoop | None) -> None:
    """A web process sends from the loop that it has, which spares a thread switch for each move."""
    global _server_courier
    _server_courier = _Courier(loop) if loop else None


def table_group(table_id: UUID) -> str:
    return f"table.{table_id.hex}"


def person_group(person_id: int) -> str:
    return f"person.{person_id}"


def table_changed(table_id: UUID, version: int | None = None) -> None:
    """With the `version` that a move led to, a process that has shown it need not load it."""
    _after_commit(table_group(table_id), {"type": "table.changed", "version": version})


def chat_changed(table_id: UUID) -> None:
    _after_commit(table_group(table_id), {"type": "chat.changed"})


def person_cut_off(person_id: int) -> None:
    _after_commit(person_group(person_id), {"type": "person.cut_off"})


def _after_commit(group: str, message: dict[str, Any]) -> None:
    transaction.on_commit(partial(_hand_over, group, message), robust=True)


def _hand_over(group: str, message: dict[str, Any]) -> None:
    courier = _server_courier or _own_courier()
    courier.loop.call_soon_threadsafe(courier.take, group, message)


@cache
def _own_courier() -> _Courier:
    """One loop for good, because the Redis layer opens a connection for each loop."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return _Courier(loop)
