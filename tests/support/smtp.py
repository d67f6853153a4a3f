"""`smtp`: a real mail server on loopback."""

import email
import email.policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.waiting import free_port, until


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.reply = "250 OK"
        self._controller = None

    async def handle_DATA(self, server, session, envelope):
        if self.reply.startswith("250"):
            self.messages.append(
                email.message_from_bytes(envelope.content, policy=email.policy.default)
            )
        return self.reply

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def to(self, address):
        return [message for message in self.messages if address in message["To"]]

    def wait_for(self, address, containing=""):
        def found():
            return [one for one in self.to(address) if containing in one["Subject"] + text_of(one)]

        return until(found, what=f"mail to {address} with {containing!r}")[-1]


def text_of(message):
    return message.get_body(["plain"]).get_content()


@pytest.fixture
def smtp():
    server = MailServer()
    server.start()
    yield server
    server.stop()
