"""Tells open sockets that something changed. It never fails, or delays, the change itself."""

import asyncio
import logging
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

SEND_SECONDS = 5
TABLES_GROUP = "tables"
"""Every web process hears of every table, so that a batch needs only one message."""

_server_loop: asyncio.AbstractEventLoop | None = None


def send_from(loop: asyncio.AbstractEventLoop | None) -> None:
    """A web process sends from its own event loop, and so needs no thread for it."""
    global _server_loop
    _server_loop = loop


def person_group(person_id: int) -> str:
    return f"person.{person_id}"


def tables_changed(versions: Mapping[UUID, int | None]) -> None:
    """Given the version that a move led to, a process that has shown it need not load it."""
    if by_id := {table_id.hex: version for table_id, version in versions.items()}:
        _after_commit(TABLES_GROUP, {"type": "tables.changed", "versions": by_id})


def table_changed(table_id: UUID) -> None:
    tables_changed({table_id: None})


def chat_changed(table_id: UUID) -> None:
    _after_commit(TABLES_GROUP, {"type": "chat.changed", "table": table_id.hex})


def person_cut_off(person_id: int) -> None:
    _after_commit(person_group(person_id), {"type": "person.cut_off"})


def _after_commit(group: str, message: dict[str, Any]) -> None:
    def send_soon() -> None:
        asyncio.run_coroutine_threadsafe(_send(group, message), _server_loop or _background_loop())

    transaction.on_commit(send_soon, robust=True)


async def _send(group: str, message: dict[str, Any]) -> None:
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.warning("Pages will catch up by themselves: %s", type(error).__name__)


@cache
def _background_loop() -> asyncio.AbstractEventLoop:
    """It lasts as long as the process, because the Redis layer opens a connection for each loop."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return loop
