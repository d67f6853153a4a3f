"""Photographs a real game for the docs, and draws the picture that an invite link shows."""

import tempfile

from benchmarks.support import server_database
from tests.support.server import Server

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        server_database.join(server.environment | {"DJANGO_ALLOW_ASYNC_UNSAFE": "true"})
        from benchmarks.support import pictures

        pictures.shoot(server.url)
