"""The sockets that this process holds for one table, brought up to date together."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar
from uuid import UUID

from channels.layers import get_channel_layer

from games.actions import broadcast
from games.actions.access import TableAccess
from games.pages import dealer
from games.pages.feed import Feed, Frame, Frames, Screen, Update, saying
from games.pages.threads import READERS, WRITERS, run

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Listener(Protocol):
    def deliver(self, frame: Frame | None) -> None: ...
    def hang_up(self) -> None: ...


class Audience:
    _by_table: dict[UUID, "Audience"] = {}

    def __init__(self, access: TableAccess) -> None:
        self.feed = Feed(access.table, access.seats)
        self.listeners: dict[Screen, Listener] = {}
        self._drawing = asyncio.Lock()
        self._writing = asyncio.Lock()
        self._subscribed = asyncio.Event()
        self._following = asyncio.create_task(self._follow())

    @classmethod
    def join(cls, access: TableAccess, screen: Screen, listener: Listener) -> "Audience":
        audience = cls._by_table.get(access.table.pk) or cls(access)
        cls._by_table[access.table.pk] = audience
        audience.listeners[screen] = listener
        return audience

    def leave(self, screen: Screen) -> None:
        del self.listeners[screen]
        if not self.listeners:
            self._following.cancel()
            self._disband()

    async def write(self, work: Callable[[], T]) -> T:
        async with self._writing:
            return await run(WRITERS, work)

    async def play(self, move: Callable[[], TableAccess | None]) -> None:
        """Make a move and show it to everyone: in a batch if that works, and otherwise alone."""
        async with self._writing, self._drawing:
            render = partial(self._render, list(self.listeners))
            played = await dealer.play(self.feed.table_id, move, render)
            if played and played.update:
                self._show(played.update)
                return
            access = None
            try:
                if not played:
                    access = await run(WRITERS, move)
            finally:  # A refusal can mean that the page was behind.
                self._show(await run(READERS, partial(render, access)))

    async def refresh(self, version: int | None = None) -> None:
        """Show everyone the table, unless they have already been shown that version of it."""
        await self._subscribed.wait()  # Or a change could slip between reading and listening.
        async with self._drawing:
            if version is None or version > self.feed.table.version:
                self._show(await run(READERS, partial(self._render, list(self.listeners))))

    async def open_sheet(self, screen: Screen, query: str) -> None:
        async with self._drawing:
            screen.open_sheet(query)
            self._deliver(await run(READERS, lambda: self.feed.frames([screen])))

    async def _follow(self) -> None:
        """One subscription serves all of the table's sockets."""
        layer, group = get_channel_layer(), broadcast.table_group(self.feed.table_id)
        try:
            channel = await layer.new_channel()
            await layer.group_add(group, channel)
            self._subscribed.set()
            # A layer forgets a channel only when its `receive` is cancelled, so one always waits.
            message = asyncio.create_task(layer.receive(channel))
            try:
                while True:
                    heard = await message
                    message = asyncio.create_task(layer.receive(channel))
                    await self._hear(heard)
            finally:
                await layer.group_discard(group, channel)
                message.cancel()
        except Exception as error:
            logger.warning("A table's pages will reconnect: %s", type(error).__name__)
            self._disband()
            self._subscribed.set()
            for listener in self.listeners.values():
                listener.hang_up()

    async def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "chat.changed":
            self._deliver(dict.fromkeys(self.listeners, saying(chat=True)))
        else:
            await self.refresh(message["version"])

    def _disband(self) -> None:
        if self._by_table.get(self.feed.table_id) is self:
            del self._by_table[self.feed.table_id]

    def _render(self, screens: list[Screen], access: TableAccess | None = None) -> Update:
        """It changes nothing, so it can be done for a move that is yet to be committed."""
        feed = self.feed.following(access)
        return feed, feed.frames(screens)

    def _show(self, update: Update) -> None:
        self.feed, frames = update
        self._deliver(frames)

    def _deliver(self, frames: Frames) -> None:
        for screen, frame in frames.items():
            if listener := self.listeners.get(screen):
                if frame:
                    screen.note_sent(frame)
                listener.deliver(frame)
