"""`dial(path, who)` opens a table's socket on `site`, for a person, a client or nobody."""

import json
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.models import Person
from tests.support.people import client_for

ROLL = '[{"move":"roll"}]'


class Socket:
    def __init__(self, line):
        self.line, self.regions = line, {}

    def next(self):
        frame = json.loads(self.line.recv(20))
        self.regions |= frame.get("regions", {})
        return frame

    def until(self, wanted):
        while not wanted(frame := self.next()):
            pass
        return frame

    def send(self, **message):
        self.line.send(json.dumps(message))

    def answer(self):
        return self.until(lambda frame: "answers" in frame)

    def move(self, key="a", **fields):
        self.send(do="move", key=key, fields=urlencode(fields))
        return self.answer()

    def is_greeted(self):
        try:
            return bool(self.next())
        except ConnectionClosed:
            return False

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda frame: False)
        return closed.value.rcvd.code


@pytest.fixture
def dial(site):
    with ExitStack() as lines:

        def open_socket(path, who, origin=site, greeted=True, **query):
            client = client_for(who) if isinstance(who, Person) else who or Client()
            cookie = "; ".join(f"{name}={one.value}" for name, one in client.cookies.items())
            address = f"{site.replace('http', 'ws')}{path}socket?{urlencode({'visit': 1} | query)}"
            options = {"additional_headers": {"Cookie": cookie}, "proxy": None, "max_queue": None}
            line = connect(address, origin=origin, **options)
            socket = Socket(lines.enter_context(line))
            if greeted:
                socket.next()
            return socket

        yield open_socket
