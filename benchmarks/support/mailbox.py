"""A real mail server on loopback, which only notes what came and when."""

import re
import time
from typing import Any, NamedTuple, Self

from aiosmtpd.controller import Controller

from tests.support.waiting import free_port


class Arrival(NamedTuple):
    to: str
    message_id: bytes
    at: float


class Mailbox:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.arrivals: list[Arrival] = []
        self._controller: Controller | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=30)
        self._controller.start()

    def kill(self) -> None:
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        (message_id,) = re.findall(rb"^Message-ID:\s*(\S+)", envelope.content, re.MULTILINE)
        self.arrivals.append(Arrival(envelope.rcpt_tos[0], message_id, time.time()))
        return "250 OK"
