import pytest

from tests.support import stack
from tests.support.server import Server

# Several processes cannot share the one-process stack, so these belong to the run on the other.
collect_ignore = [] if stack.URLS["REDIS_URL"] else ["shared_stack"]


@pytest.fixture
def alone(tmp_path):
    """A server on SQLite alone, not started."""

    def make(name="alone", **environment):
        server = Server(tmp_path / name, **{"DATABASE_URL": "", "REDIS_URL": ""} | environment)
        server.folder.mkdir(exist_ok=True)
        return server

    return make
