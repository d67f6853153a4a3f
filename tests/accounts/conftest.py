import socket

import pytest

from accounts import lifecycle


@pytest.fixture(autouse=True)
def _database_and_mail(db, settings):
    settings.EMAIL_IS_PRINTED = False


@pytest.fixture
def calls(monkeypatch):
    """What a higher app is asked to do, as (hook, *names), in order."""
    seen = []

    def recorder(hook):
        return lambda *people: seen.append((hook, *(person.name for person in people)))

    hooks = ("merge", "erase", "cut_off", "disown", "address_confirmed")
    monkeypatch.setattr(lifecycle, "_hooks", list(lifecycle._hooks))
    lifecycle.register(lifecycle.PersonHooks(**{hook: recorder(hook) for hook in hooks}))
    return seen


@pytest.fixture
def dead_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
