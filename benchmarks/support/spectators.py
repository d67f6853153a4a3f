"""Spectators who do what the table's page does, and what a line or a move costs to show them."""

import asyncio
import json
import os
from collections.abc import Callable
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.typing import Origin

from benchmarks.support.socket_players import Table
from tests.support.server import Server

SETTLING = 0.25
"""Seconds for what the server does after the last frame, such as storing read marks."""
SAMPLES = 10
ARRIVING_AT_ONCE = 25


class Spectator:
    """Like the page, it takes compressed frames and pings, and with a socket it fetches nothing."""

    def __init__(self, table: Table, cookie: str) -> None:
        self._table, self._cookie = table, cookie
        self.version, self.chat, self.is_answered = 0, "", True

    async def connect(self) -> None:
        url = self._table.url
        query = "language=en&visit=1&sheet=&chat=shut"
        self._socket = await connect(
            f"ws{url.removeprefix('http')}/t/{self._table.id}/socket?{query}",
            origin=Origin(url),
            additional_headers={"Cookie": self._cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )
        self._listener = asyncio.create_task(self._listen())

    async def open_chat(self) -> None:
        await self._socket.send(json.dumps({"do": "chat", "open": True}))

    async def ping(self) -> None:
        self.is_answered = False
        await self._socket.send(json.dumps({"do": "ping"}))

    async def close(self) -> None:
        self._listener.cancel()
        await self._socket.close()

    async def _listen(self) -> None:
        async for text in self._socket:
            frame = json.loads(text)
            self.version = frame.get("version", self.version)
            self.is_answered |= "answers" in frame
            if parts := frame.get("chat"):
                self.chat = parts.get("lines") or parts.get("bubble", "")


def cpu_seconds(server: Server) -> float:
    assert server.process is not None
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def chat_and_move(server: Server, count: int) -> dict[str, float]:
    """Lines and moves take turns: with every chat shut, and then with every chat open.

    Pings come with time, whatever is said or played. Among the samples they would pull the ratio
    toward 1, so a round of them is measured apart.
    """
    code = f"from benchmarks.support import table_setup; table_setup.start_watched_table({count})"
    described = json.loads(server.manage("shell", "--no-imports", "-c", code))
    table = Table(server.url, described)
    fans = [Spectator(table, cookie) for cookie in described["spectators"]]

    async def all_have(seen: Callable[[Spectator], object]) -> None:
        async with asyncio.timeout(120):
            while not all(map(seen, fans)):
                await asyncio.sleep(0.01)
        await asyncio.sleep(SETTLING)

    async def line_then_move(number: int) -> tuple[float, float]:
        words, start = f"Will anyone sell me street {number}?", cpu_seconds(server)
        await table.say(number % len(table.seats), words)
        await all_have(lambda fan: words in fan.chat)
        between = cpu_seconds(server)
        await table.move()
        await all_have(lambda fan: fan.version >= max(table.versions))
        return between - start, cpu_seconds(server) - between

    async def mean_ms(first: int) -> list[float]:
        await line_then_move(first)  # This one compiles the templates.
        pairs = [await line_then_move(first + 1 + number) for number in range(SAMPLES)]
        return [1000 * sum(costs) / SAMPLES for costs in zip(*pairs, strict=True)]

    await table.connect()
    for first in range(0, count, ARRIVING_AT_ONCE):
        await asyncio.gather(*(fan.connect() for fan in fans[first : first + ARRIVING_AT_ONCE]))
    await all_have(lambda fan: fan.version)
    shut, shut_move = await mean_ms(0)
    before_pings = cpu_seconds(server)
    await asyncio.gather(*(fan.ping() for fan in fans))
    await all_have(lambda fan: fan.is_answered)
    ping = 1000 * (cpu_seconds(server) - before_pings) / count
    await asyncio.gather(*(fan.open_chat() for fan in fans))
    await all_have(lambda fan: "<li" in fan.chat)
    opened, move = await mean_ms(SAMPLES + 1)
    await asyncio.gather(table.close(), *(fan.close() for fan in fans))
    return {
        "chat_over_move": max(opened / move, shut / shut_move),
        "open_chat_cpu_ms": opened,
        "open_chat_move_cpu_ms": move,
        "shut_chat_cpu_ms": shut,
        "shut_chat_move_cpu_ms": shut_move,
        "ping_cpu_ms": ping,
    }
