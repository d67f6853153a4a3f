"""The sockets that this process holds for one table, brought up to date together."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol
from uuid import UUID

from channels.layers import get_channel_layer

from games.actions import broadcast
from games.actions.access import TableAccess
from games.actions.play import MoveRequest
from games.sockets import move_queue
from games.sockets.frames import ClientState, FrameBuilder, Frames, frame
from games.sockets.threads import READERS, WRITERS, run_in

logger = logging.getLogger(__name__)

NO_ACCESS, RECONNECT = 4403, 4000
"""The codes with which a socket is closed."""


class Socket(Protocol):
    def enqueue(self, frame_or_close_code: str | int) -> None: ...


class TableSockets:
    _by_table: dict[UUID, "TableSockets"] = {}

    def __init__(self, access: TableAccess) -> None:
        self.table_id = access.table.pk
        self.builder = FrameBuilder(access.table, access.seats)
        self.sockets: dict[ClientState, Socket] = {}
        self._lock = asyncio.Lock()
        """Keeps frames in order, and a table that waits for its row down to one thread."""
        self._subscribed = asyncio.Event()
        self._subscription = asyncio.create_task(self._subscribe())

    @classmethod
    def join(cls, access: TableAccess, client: ClientState, socket: Socket) -> "TableSockets":
        group = cls._by_table.get(access.table.pk) or cls(access)
        cls._by_table[access.table.pk] = group
        group.sockets[client] = socket
        return group

    def leave(self, client: ClientState) -> None:
        del self.sockets[client]
        if not self.sockets:
            self._subscription.cancel()
            self._unregister()

    async def change(
        self, action: Callable[[], TableAccess | None], move: MoveRequest | None = None
    ) -> None:
        """Run an action, which commits, and then show everyone the table as it left it.

        If the action only submits `move`, that is tried in a batch with other tables' moves first.
        Its key keeps it from counting twice.
        """
        await self._subscribed.wait()
        async with self._lock:
            render = partial(self.builder.update, list(self.sockets))
            queue = move_queue.queue_for(asyncio.get_running_loop())
            frames = await queue.submit(move, render) if move else None
            try:
                self._send(frames or await run_in(WRITERS, lambda: render(action())))
            except Exception:
                await self._reload()  # A refusal can mean that the page was behind.
                raise

    async def refresh(self, version: int | None = None) -> None:
        """Show everyone the table, unless they have already been shown that version of it."""
        await self._subscribed.wait()  # Or a change could slip between reading and listening.
        async with self._lock:
            if version is None or version > self.builder.table.version:
                await self._reload()

    async def open_sheet(self, client: ClientState, query: str) -> None:
        async with self._lock:
            client.open_sheet(query)
            self._send(await run_in(READERS, partial(self.builder.frames, [client])))

    async def _reload(self) -> None:
        self._send(await run_in(READERS, partial(self.builder.update, list(self.sockets))))

    async def _subscribe(self) -> None:
        """One subscription to the table's broadcasts serves all of its sockets."""
        layer, group = get_channel_layer(), broadcast.table_group(self.table_id)
        try:
            channel = await layer.new_channel()
            await layer.group_add(group, channel)
            self._subscribed.set()
            # A layer forgets a channel only when its `receive` is cancelled, so one always waits.
            receiving = asyncio.create_task(layer.receive(channel))
            try:
                while True:
                    message = await receiving
                    receiving = asyncio.create_task(layer.receive(channel))
                    await self._on_broadcast(message)
            finally:
                await layer.group_discard(group, channel)
                receiving.cancel()
        except Exception as error:
            logger.warning("A table's pages will reconnect: %s", type(error).__name__)
            self._unregister()
            self._subscribed.set()
            for socket in self.sockets.values():
                socket.enqueue(RECONNECT)

    async def _on_broadcast(self, message: dict[str, Any]) -> None:
        if message["type"] == "chat.changed":
            self._send(dict.fromkeys(self.sockets, frame(chat=True)))
        else:
            await self.refresh(message["version"])

    def _unregister(self) -> None:
        if self._by_table.get(self.table_id) is self:
            del self._by_table[self.table_id]

    def _send(self, frames: Frames) -> None:
        for client, text in frames.items():
            if socket := self.sockets.get(client):
                socket.enqueue(text or NO_ACCESS)
