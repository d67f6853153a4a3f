"""The sockets that this process holds for one table, brought up to date together."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Protocol

from games.actions.access import TableAccess
from games.actions.play import MoveRequest
from games.sockets.frames import ClientState, FrameBuilder, Frames
from games.sockets.move_queue import MoveQueue
from games.sockets.threads import READERS, WRITERS, run_in

NO_ACCESS, RECONNECT = 4403, 4000
"""The codes with which a socket is closed."""


class Socket(Protocol):
    def enqueue(self, frame_or_close_code: str | int) -> None: ...


class TableSockets:
    def __init__(self, access: TableAccess, moves: MoveQueue) -> None:
        self.builder = FrameBuilder(access.table, access.seats)
        self.sockets: dict[ClientState, Socket] = {}
        self._moves = moves
        self._lock = asyncio.Lock()
        """Keeps frames in order, and a table that waits for its row down to one thread."""
        self._is_loaded = False

    async def change(
        self, run_alone: Callable[[], TableAccess | None], move: MoveRequest | None = None
    ) -> None:
        """Commits a change, and then shows everyone the table as it was left.

        A `move` is tried in a batch with other tables' moves, and `run_alone` is called only if
        that fails. The move's key keeps it from counting twice.
        """
        async with self._lock:
            update_frames = partial(self.builder.update, list(self.sockets))
            frames = await self._moves.submit(move, update_frames) if move else None
            try:
                self._send(frames or await run_in(WRITERS, lambda: update_frames(run_alone())))
            except Exception:
                await self._reload()  # A refusal can mean that the page was behind.
                raise

    async def refresh(self, version: int | None = None) -> None:
        """Show everyone the table, unless they have already been shown that version of it."""
        async with self._lock:
            if version is None or version > self.builder.table.version:
                await self._reload()

    async def greet(self, client: ClientState, version: int) -> None:
        """Show the table to a newcomer whose coming changes nothing for the others."""
        async with self._lock:
            if self._is_loaded and version <= self.builder.table.version:
                frames = await run_in(READERS, partial(self.builder.frames, [client]))
                if frames[client]:  # Otherwise their seat may be newer than what is held here.
                    self._send(frames)
                    return
            await self._reload()

    async def open_sheet(self, client: ClientState, query: str) -> None:
        async with self._lock:
            client.open_sheet(query)
            self._send(await run_in(READERS, partial(self.builder.frames, [client])))

    def close_all(self) -> None:
        for socket in self.sockets.values():
            socket.enqueue(RECONNECT)

    async def _reload(self) -> None:
        self._send(await run_in(READERS, partial(self.builder.update, list(self.sockets))))
        self._is_loaded = True

    def _send(self, frames: Frames) -> None:
        for client, text in frames.items():
            if socket := self.sockets.get(client):
                socket.enqueue(text or NO_ACCESS)
