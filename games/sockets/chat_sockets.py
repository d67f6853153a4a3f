"""The sockets that this process holds for one table's chat. No move ever waits on them."""

import asyncio
import logging
from functools import partial
from uuid import UUID

from games.actions.chat.audience import Audience, mark_read, revision
from games.sockets.chat_frames import NOTHING, ChatFrames, Reader, Shown
from games.sockets.frames import frame
from games.sockets.table_sockets import NO_ACCESS, Socket
from games.sockets.threads import READERS, WRITERS, run_in

logger = logging.getLogger(__name__)

_CHANGED = frame(chat=True)


class ChatSockets:
    def __init__(self, table_id: UUID) -> None:
        self.table_id = table_id
        self.sockets: dict[Socket, Reader | None] = {}
        """None is for a socket that is only told that the chat has changed."""
        self._shown: dict[Socket, Shown] = {}
        self._waiting: set[Socket] = set()
        self._revision: tuple[int | None, int] | None = None
        """What every reader has been shown, or None if that is not known."""
        self._sender: asyncio.Task[None] | None = None

    def follow(self, socket: Socket, reader: Reader) -> None:
        self.sockets[socket] = reader
        self._update_soon(socket)

    def leave(self, socket: Socket) -> None:
        del self.sockets[socket]
        self._shown.pop(socket, None)

    def changed(self) -> None:
        for socket, reader in self.sockets.items():
            if reader is None:
                socket.enqueue(_CHANGED)
        self._update_soon(*self.sockets)

    async def catch_up(self, socket: Socket) -> None:
        """Makes up for a broadcast that was lost."""
        if not self.sockets.get(socket):
            return
        if await run_in(READERS, partial(revision, self.table_id)) != self._revision:
            self._update_soon(*self.sockets)

    def _update_soon(self, *sockets: Socket) -> None:
        """Whatever is asked for during one update is done together in the next."""
        self._waiting.update(sockets)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._update_waiting())

    async def _update_waiting(self) -> None:
        while self._waiting:
            waiting, self._waiting = self._waiting, set()
            try:
                await self._update(waiting)
            except Exception as error:
                self._revision = None
                logger.warning("A chat will catch up at its next ping: %s", type(error).__name__)

    async def _update(self, waiting: set[Socket]) -> None:
        following = {socket: reader for socket, reader in self.sockets.items() if reader}
        readers = {socket: reader for socket, reader in following.items() if socket in waiting}
        if not readers:
            return
        before = {socket: self._shown.get(socket, NOTHING) for socket in readers}
        people = {reader.person_id for reader in readers.values()}
        looking = {reader.person_id for reader in readers.values() if reader.is_open}

        def draw() -> tuple[Audience, dict[Socket, tuple[Shown, str | None]]]:
            if len(readers) == len(following):
                self._revision = revision(self.table_id)
            audience = Audience(self.table_id, people, looking)
            frames = ChatFrames(self.table_id, audience)
            return audience, {
                socket: frames.update(reader, before[socket])
                for socket, reader in readers.items()
                if reader.person_id in audience.viewpoints
            }

        audience, updates = await run_in(READERS, draw)
        for socket in readers.keys() & self.sockets.keys():
            if socket not in updates:
                socket.enqueue(NO_ACCESS)
                continue
            self._shown[socket], text = updates[socket]
            if text:
                socket.enqueue(text)
        if audience.newly_read:
            await run_in(WRITERS, partial(mark_read, self.table_id, audience))
