"""The proxy that players come through: a TCP forwarder on loopback."""

import asyncio
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Self

from tests.support.waiting import free_port

OTHER_SITE = b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\nConnection: close\r\n\r\nIt works!"


class Proxy:
    """A context manager. `kill` cuts every connection, and `start` listens on the same port."""

    def __init__(self) -> None:
        self.port, self.site_port = free_port(), 0
        self.url = f"http://127.0.0.1:{self.port}"
        self._loop = asyncio.new_event_loop()
        self._listener: asyncio.Server | None = None
        self._lines: set[asyncio.StreamWriter] = set()
        self._is_other_site = self._is_silent = False
        self._dead: set[asyncio.StreamWriter] = set()

    def __enter__(self) -> Self:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self, *, as_other_site: bool = False) -> None:
        self.kill()
        self._is_other_site = as_other_site
        self._listener = self._run(asyncio.start_server(self._serve, "127.0.0.1", self.port))

    def kill(self) -> None:
        self._run(self._close())

    def set_silent(self, is_silent: bool) -> None:
        """A connection that meets any of the silence carries nothing more, and is not closed."""
        self._run(self._set_silent(is_silent))

    async def _set_silent(self, is_silent: bool) -> None:
        self._is_silent = is_silent
        if is_silent:
            self._dead |= self._lines

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _close(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None
        for line in self._lines:
            line.transport.abort()

    async def _serve(self, asked: asyncio.StreamReader, player: asyncio.StreamWriter) -> None:
        self._lines.add(player)
        if self._is_silent:
            self._dead.add(player)
        try:
            with suppress(OSError):
                if self._is_other_site:
                    await asked.read(2**16)
                    player.write(OTHER_SITE)
                elif self._listener:
                    answered, site = await asyncio.open_connection("127.0.0.1", self.site_port)
                    await asyncio.gather(
                        self._copy(asked, site, player), self._copy(answered, player, player)
                    )
        finally:
            self._lines.remove(player)
            player.close()

    async def _copy(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, line: asyncio.StreamWriter
    ) -> None:
        with suppress(OSError):
            while data := await source.read(2**16):
                if line not in self._dead:
                    sink.write(data)
                    await sink.drain()
        if sink not in self._dead:
            sink.close()
