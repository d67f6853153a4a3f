"""The threads on which sockets use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

# Reading takes no lock, and a table takes one writer at most, so a locked table delays no other.
READERS = ThreadPoolExecutor(4, "socket-reader")
WRITER_THREADS = 8
WRITERS = ThreadPoolExecutor(WRITER_THREADS, "socket-writer")


def run_in(executor: ThreadPoolExecutor, work: Callable[[], T]) -> asyncio.Future[T]:
    def job() -> T:
        try:
            return work()
        except StopIteration as error:  # A future cannot hold one, and would never be done.
            raise RuntimeError("StopIteration") from error
        finally:
            release_connection()

    return asyncio.get_running_loop().run_in_executor(executor, job)


def release_connection() -> None:
    """A pooled connection goes back to its pool. SQLite's is slow to open, so it is kept."""
    if connection.vendor != "sqlite":
        connection.close()
