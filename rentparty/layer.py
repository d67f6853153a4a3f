"""The channel layer of a server that runs as one process, with no Redis."""

# Channels' layers have no annotations.
# mypy: disable-error-code="no-untyped-call"

import asyncio
import uuid
from typing import Any, NamedTuple

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class Mailbox(NamedTuple):
    loop: asyncio.AbstractEventLoop
    queue: asyncio.Queue[Message]


class InProcessLayer(BaseChannelLayer):
    """Channels' own is not thread-safe, and looks at every socket on each message."""

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._mailboxes: dict[str, Mailbox] = {}
        self._groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "specific.") -> str:
        channel = f"{prefix}{uuid.uuid4().hex}"
        self._mailboxes[channel] = Mailbox(asyncio.get_running_loop(), asyncio.Queue())
        return channel

    async def receive(self, channel: str) -> Message:
        try:
            return await self._mailboxes[channel].queue.get()
        except asyncio.CancelledError:
            # This is the only sign that Channels gives of a consumer's end.
            del self._mailboxes[channel]
            raise

    async def send(self, channel: str, message: Message) -> None:
        if mailbox := self._mailboxes.get(channel):
            mailbox.loop.call_soon_threadsafe(mailbox.queue.put_nowait, message)

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, set())
        members.discard(channel)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in tuple(self._groups.get(group, ())):
            await self.send(channel, message)
