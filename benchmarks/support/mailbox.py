"""A real mail server and a mock push service on loopback, which note what came and when."""

import email
import email.policy
import time
from pathlib import Path
from typing import Any, NamedTuple, Self

from tests.support.push import PushService
from tests.support.smtp import MailServer


class Arrival(NamedTuple):
    to: str
    """An email address, or a device's endpoint."""
    content: bytes
    at: float

    def read(self) -> tuple[list[str], str]:
        """For each nudge in it, what a repeat would have in common with it; and its words."""
        if self.to.startswith("https:"):
            return [self.content.decode()], self.content.decode()
        mail = email.message_from_bytes(self.content, policy=email.policy.default)
        body: Any = mail.get_body(["plain"])
        # A mail of several nudges refers to the id that each would have had alone.
        several = [one for one in mail.get("References", "").split() if one != mail["In-Reply-To"]]
        return several or [str(mail["Message-ID"])], body.get_content()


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
        self.arrivals.append(Arrival(envelope.rcpt_tos[0], envelope.content, time.time()))
        return "250 OK"


class Devices(PushService):
    """Between `kill` and `start` it answers 503."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)  # type: ignore[no-untyped-call]
        self._is_up = True

    def start(self) -> None:
        self._is_up = True

    def kill(self) -> None:
        self._is_up = False

    def take(self, path: str, headers: dict[str, str], body: bytes) -> Any:
        if not self._is_up:
            return 503, {}
        return super().take(path, headers, body)  # type: ignore[no-untyped-call]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A sender that is killed leaves its request unfinished."""

    @property
    def arrivals(self) -> list[Arrival]:
        to_wall_clock = time.time() - time.monotonic()
        return [
            Arrival(
                self.url + push.path,
                "{title}\n{body}".format(**push.message).encode(),
                push.at + to_wall_clock,
            )
            for push in self.received
        ]
