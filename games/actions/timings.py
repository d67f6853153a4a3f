"""What this process measures for Prometheus."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from prometheus_client import Histogram

from games.actions.locking import seated

MOVE = Histogram(
    "rentparty_move_seconds",
    "From taking a player's move to committing or refusing it, the wait for the lock included.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
LATENESS = Histogram(
    "rentparty_deadline_lateness_seconds",
    "From when a table fell due, or an outage ended, until the sweep woke it.",
    buckets=(0.25, 0.5, 1, 2, 5, 15, 60, 300),
)


@contextmanager
def move() -> Iterator[None]:
    """In a batch, a move lasts until that commits, and counts only if it does."""
    if seated.get():
        start = time.perf_counter()
        yield
        transaction.on_commit(lambda: MOVE.observe(time.perf_counter() - start))
    else:
        with MOVE.time():
            yield
