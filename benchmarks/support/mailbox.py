"""A real mail server on loopback, which only notes what came and when."""

import re
import time
from typing import Any, NamedTuple, Self

from tests.support.smtp import MailServer


class Arrival(NamedTuple):
    to: str
    message_id: bytes
    at: float


class Mailbox(MailServer):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.arrivals: list[Arrival] = []

    def __enter__(self) -> Self:
        self.start()  # type: ignore[no-untyped-call]
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def kill(self) -> None:
        self.stop()  # type: ignore[no-untyped-call]

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        (message_id,) = re.findall(rb"^Message-ID:\s*(\S+)", envelope.content, re.MULTILINE)
        self.arrivals.append(Arrival(envelope.rcpt_tos[0], message_id, time.time()))
        return "250 OK"
