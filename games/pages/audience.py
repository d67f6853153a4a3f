"""The sockets that this process holds for one table, brought up to date together."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar
from uuid import UUID

from django.db import connection

from games.actions.access import Place
from games.pages.feed import Feed, Frame, Screen

T = TypeVar("T")

# Reading takes no lock, and a table takes one writer at most, so a locked table delays no other.
READERS = ThreadPoolExecutor(4, "socket-reader")
WRITER_THREADS = 8
WRITERS = ThreadPoolExecutor(WRITER_THREADS, "socket-writer")


async def run(executor: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    def job() -> T:
        try:
            return work()
        finally:
            # A pooled connection goes back to its pool. SQLite's is dear to open, and never breaks.
            if connection.vendor != "sqlite":
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(executor, job)


class Listener(Protocol):
    def deliver(self, frame: Frame | None) -> None: ...


class Audience:
    _by_table: dict[UUID, "Audience"] = {}

    def __init__(self, place: Place) -> None:
        self.feed = Feed(place.table, place.seats)
        self.listeners: dict[Screen, Listener] = {}
        self._changes: deque[str] = deque(maxlen=256)
        self._drawing = asyncio.Lock()
        self._writing = asyncio.Lock()

    @classmethod
    def join(cls, place: Place, screen: Screen, listener: Listener) -> "Audience":
        audience = cls._by_table.setdefault(place.table.pk, cls(place))
        audience.listeners[screen] = listener
        return audience

    def leave(self, screen: Screen) -> None:
        del self.listeners[screen]
        if not self.listeners:
            del self._by_table[self.feed.table_id]

    async def write(self, work: Callable[[], T]) -> T:
        async with self._writing:
            return await run(WRITERS, work)

    async def play(self, move: Callable[[], Place | None]) -> None:
        """Make a move and show it to everyone, on one trip to a thread."""
        async with self._writing, self._drawing:
            screens, frames = list(self.listeners), {}

            def play_and_draw() -> None:
                place = None
                try:
                    place = move()
                finally:  # A refusal can mean that the page was behind.
                    self.feed.read(place)
                    frames.update(self.feed.frames(screens))

            try:
                await run(WRITERS, play_and_draw)
            finally:
                self._deliver(frames)

    async def hear(self, change: str, version: int | None) -> None:
        """Every socket is told of a change, and the first to say so serves them all."""
        if change not in self._changes:
            self._changes.append(change)
            await self.refresh(version)

    async def refresh(self, version: int | None = None) -> None:
        """Show everyone the table, unless they have already been shown that version of it."""
        async with self._drawing:
            if version is not None and version <= self.feed.table.version:
                return
            screens = list(self.listeners)

            def read_and_draw() -> dict[Screen, Frame | None]:
                self.feed.read()
                return self.feed.frames(screens)

            self._deliver(await run(READERS, read_and_draw))

    async def open_sheet(self, screen: Screen, query: str) -> None:
        async with self._drawing:
            screen.open_sheet(query)
            self._deliver(await run(READERS, lambda: self.feed.frames([screen])))

    def _deliver(self, frames: dict[Screen, Frame | None]) -> None:
        for screen, frame in frames.items():
            if listener := self.listeners.get(screen):
                listener.deliver(frame)
