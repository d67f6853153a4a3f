"""Seats, dice, decks and CPUs' whims follow from a test's name, so a test passes always or never.

A server in another process, and a nonce that a browser makes, are still left to chance.
"""

import secrets
from importlib import import_module
from random import Random

import pytest

_DRAWING = (
    "games.models.table",
    "games.actions.lobby",
    "games.actions.cpus.asking",
    "games.actions.cpus.seating",
)


class _Seeded(Random):
    """Takes the place of the `secrets` module."""

    randbits = Random.getrandbits
    token_urlsafe = staticmethod(secrets.token_urlsafe)

    def token_hex(self, size):
        return self.randbytes(size).hex()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Not a fixture, since a module's own fixtures start games before any of a test's run."""
    with pytest.MonkeyPatch.context() as patch:
        for name in _DRAWING:
            patch.setattr(import_module(name), "secrets", _Seeded(f"{item.name} {name}"))
        return (yield)
