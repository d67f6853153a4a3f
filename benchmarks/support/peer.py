"""boardgame.io on PostgreSQL, played over its own socket protocol."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg
from websockets.asyncio.client import ClientConnection, connect

from tests.support.waiting import free_port, until

SEATS = 4
# Socket.IO's packets: 40 joins a namespace, 42 is an event in it, 2 a ping and 3 its answer.
_JOIN, _EVENT = "40/yardstick,", "42/yardstick,"


def install(folder: Path) -> None:
    shutil.copytree(Path(__file__).parents[1] / "peer", folder)
    subprocess.run(["npm", "install", "--silent"], cwd=folder, check=True)


@contextmanager
def running(folder: Path, database_url: str) -> Iterator[int]:
    """Gives its port."""
    port, name = free_port(), f"peer_{uuid.uuid4().hex}"
    with psycopg.connect(database_url, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
        url = f"{database_url.rpartition('/')[0]}/{name}"
        settings = os.environ | {"DATABASE_URL": url, "PORT": str(port), "NODE_ENV": "production"}
        server = subprocess.Popen(["node", "server.js"], cwd=folder, env=settings)
        try:
            until(lambda: _listens(port), 60, "the peer to start")
            yield port
        finally:
            server.kill()
            server.wait()
            database.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Match:
    def __init__(self, port: int) -> None:
        self.address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        self.id = uuid.uuid4().hex
        self.sockets: list[ClientConnection] = []
        self.moves = 0

    async def connect(self) -> None:
        for seat in range(SEATS):
            line = await connect(self.address, compression=None, max_size=None, proxy=None)
            await line.recv()
            await line.send(_JOIN)
            await line.recv()
            await line.send(_EVENT + json.dumps(["sync", self.id, str(seat), None, SEATS]))
            await _next(line, "sync")
            self.sockets.append(line)

    async def move(self) -> None:
        """Done when all four have it."""
        seat = self.moves % SEATS
        action = {
            "type": "MAKE_MOVE",
            "payload": {"type": "step", "args": [], "playerID": str(seat)},
        }
        await self.sockets[seat].send(
            _EVENT + json.dumps(["update", action, self.moves, self.id, str(seat)])
        )
        self.moves += 1
        for line in self.sockets:
            _match, state, *_log = await _next(line, "update")
            assert state["G"]["steps"] == self.moves

    async def close(self) -> None:
        await asyncio.gather(*(line.close() for line in self.sockets))


async def _next(line: ClientConnection, event: str) -> Any:
    while True:
        packet = str(await line.recv())
        if packet == "2":
            await line.send("3")
        elif packet.startswith(f'{_EVENT}["{event}"'):
            return json.loads(packet.removeprefix(_EVENT))[1:]


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
