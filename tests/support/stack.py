"""The database and Redis of this process's tests, which are never those of the environment.

They are SQLite and none. With TEST_STACK=shared, each process that runs tests starts a throw-away
PostgreSQL and Redis of its own.
"""

import atexit
import os
from contextlib import ExitStack

from benchmarks.support.services import shared_stack

URLS = {"DATABASE_URL": "", "REDIS_URL": ""}


def start():
    match os.environ.get("TEST_STACK") or "sqlite":
        case "shared":
            running = ExitStack()
            atexit.register(running.close)
            URLS.update(running.enter_context(shared_stack(durable=False)))
        case other if other != "sqlite":
            raise SystemExit("TEST_STACK must be sqlite or shared.")
    os.environ.update(URLS)
