"""Tables that play on sockets without a break, so that a fault often falls on a batch of moves."""

import asyncio
import json
import random
import threading
import time
from collections import Counter
from typing import Any

from websockets.exceptions import WebSocketException

from benchmarks.support import socket_players
from benchmarks.support.api_players import PATIENCE_SECONDS, Acknowledged

ROUND_SECONDS = 0.04
SILENCE_SECONDS = 15


class SocketLoad(socket_players.Table):
    """As the page does, it sends an unanswered move again on every new socket."""

    def __init__(self, url: str, described: dict[str, Any], seed: int, tally: Counter[str]) -> None:
        super().__init__(url, described)
        self._dice, self._tally = random.Random(seed), tally
        self.acknowledged: list[Acknowledged] = []

    async def move(self) -> None:
        give_up_at, answer, chosen = time.monotonic() + PATIENCE_SECONDS, None, None
        while time.monotonic() < give_up_at:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    if not self.sockets:
                        await self.connect()
                    seat, fields, after = chosen = chosen or self._plan()
                    if answer is None:
                        answer = await self._send(seat, str(self.moves), fields)
                        self._note(answer, Acknowledged(self.id, seat, after, self.versions[seat]))
                    return await self._all_reach(self.versions[seat])
            except (WebSocketException, OSError):
                self._tally["socket_retries"] += 1
                for line in self.sockets:
                    line.transport.abort()
                self.sockets.clear()
                await asyncio.sleep(0.5)
        raise TimeoutError("The site never came back.")

    def _plan(self) -> tuple[int, dict[str, str], int]:
        seat, fields = self._choose()
        if self._dice.random() < 0.25:
            # It names no decision, so only its key keeps it from counting twice.
            offer = {"move": "offer", "to": (seat + 1) % 4, "give": {"cash": 1}, "take": {}}
            fields = {"play": json.dumps([offer])}
        return seat, fields, self.versions[seat]

    def _note(self, answer: dict[str, Any], move: Acknowledged) -> None:
        if "refusal" not in answer:
            self.acknowledged.append(move)
            self._tally["socket_moves"] += 1


async def play(tables: list[SocketLoad], stop: threading.Event) -> None:
    """All move at the same moment, so that they share batches."""
    while not stop.is_set():
        await asyncio.gather(asyncio.sleep(ROUND_SECONDS), *(table.move() for table in tables))
    await asyncio.gather(*(table.close() for table in tables))
