"""The tables that have sockets in this process, and the broadcasts that say they have changed."""

import asyncio
import logging
from functools import lru_cache
from typing import Any
from uuid import UUID

from channels.layers import get_channel_layer

from games.actions import broadcast
from games.actions.access import TableAccess
from games.sockets.chat_frames import Reader
from games.sockets.chat_sockets import ChatSockets
from games.sockets.frames import ClientState
from games.sockets.move_queue import MoveQueue
from games.sockets.table_sockets import RECONNECT, Socket, TableSockets

logger = logging.getLogger(__name__)


class OpenTables:
    def __init__(self) -> None:
        self._by_id: dict[str, TableSockets] = {}
        self._chats: dict[str, ChatSockets] = {}
        self._moves = MoveQueue()
        self._listener: asyncio.Task[None] | None = None
        self._is_listening = asyncio.Event()
        self._refreshes: set[asyncio.Task[None]] = set()
        """The event loop does not keep its tasks alive."""

    def join(self, access: TableAccess, client: ClientState, socket: Socket) -> TableSockets:
        table_id = access.table.pk.hex
        if table_id not in self._by_id:
            self._by_id[table_id] = TableSockets(access, self._moves)
        self._by_id[table_id].sockets[client] = socket
        return self._by_id[table_id]

    def leave(self, table: TableSockets, client: ClientState) -> None:
        del table.sockets[client]
        if not table.sockets:
            del self._by_id[table.builder.table.pk.hex]

    def join_chat(self, table_id: UUID, socket: Socket, reader: Reader | None) -> ChatSockets:
        if table_id.hex not in self._chats:
            self._chats[table_id.hex] = ChatSockets(table_id)
        self._chats[table_id.hex].sockets[socket] = reader
        return self._chats[table_id.hex]

    def leave_chat(self, chat: ChatSockets, socket: Socket) -> None:
        chat.leave(socket)
        if not chat.sockets:
            del self._chats[chat.table_id.hex]

    async def listen(self) -> None:
        """Wait for this before reading a table, or a change could slip in between."""
        if self._listener is None or self._listener.done():
            self._is_listening = asyncio.Event()
            self._listener = asyncio.create_task(self._receive_broadcasts())
        await self._is_listening.wait()

    async def _receive_broadcasts(self) -> None:
        layer = get_channel_layer()
        try:
            channel = await layer.new_channel()
            await layer.group_add(broadcast.TABLES_GROUP, channel)
            self._is_listening.set()
            while True:
                self._dispatch(await layer.receive(channel))
        except Exception as error:
            logger.warning("All pages will reconnect: %s", type(error).__name__)
            self._is_listening.set()
            for chat in self._chats.values():  # Every socket is in its table's chat.
                for socket in chat.sockets:
                    socket.enqueue(RECONNECT)

    def _dispatch(self, message: dict[str, Any]) -> None:
        if message["type"] == "chat.changed":
            if chat := self._chats.get(message["table"]):
                chat.changed()
            return
        for table_id, version in message["versions"].items():
            if table := self._by_id.get(table_id):
                refresh = asyncio.create_task(_refresh(table, version))
                self._refreshes.add(refresh)
                refresh.add_done_callback(self._refreshes.discard)


@lru_cache(maxsize=1)
def open_tables(loop: asyncio.AbstractEventLoop) -> OpenTables:
    return OpenTables()


async def _refresh(table: TableSockets, version: int | None) -> None:
    try:
        await table.refresh(version)
    except Exception as error:
        logger.warning("A table's pages will reconnect: %s", type(error).__name__)
        table.close_all()
