"""Who may use the database: one server, or any number that share Redis and the same keys.

A claim is a lock, so it ends with its process, however that ends.
"""

import logging
import time
import zlib
from contextlib import suppress
from typing import IO, Any

import psycopg
from django.conf import settings
from django.core.files import locks
from django.core.management.base import CommandError
from django.db import connection

logger = logging.getLogger(__name__)

_IN_USE, _KEYS = 0x52454E55, 0x52454E56
# Long enough for the database to notice that a server has been killed.
_PATIENCE_SECONDS = 2


def direct_connection() -> psycopg.Connection[Any]:
    """Outside the pool, which would keep trying, and hide why it failed."""
    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def is_pooled_by_transaction() -> bool:
    """Such a pooler gives two clients the same session, or one client several."""
    with direct_connection() as first, direct_connection() as second:
        sessions = [
            client.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
            for client in (first, first, second, second, first)
        ]
    of_first, of_second = {*sessions[:2], sessions[4]}, {*sessions[2:4]}
    return len(of_first) > 1 or len(of_second) > 1 or of_first == of_second


class DatabaseClaim:
    def __init__(self, *, shared: bool, refusal: str) -> None:
        self._shared = shared
        self._held: IO[str] | psycopg.Connection[Any] | None = None
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        while not self._take():
            if time.monotonic() > give_up_at:
                raise CommandError(refusal)
            time.sleep(0.2)

    def keep(self) -> None:
        """Called every second, from one thread."""
        if not isinstance(self._held, psycopg.Connection):
            # Closing SQLite's last connection folds in and deletes its log: every task would.
            connection.ensure_connection()
            return
        with suppress(psycopg.OperationalError):
            if not self._held.closed:
                self._held.execute("SELECT")
            else:
                if not self._take():
                    raise CommandError("another process has taken over the database")
                # The pool would find its dead connections one by one, waiting longer each time.
                connection.pool.check()  # type: ignore[attr-defined]
                logger.warning("The database is back.")

    def close(self) -> None:
        if self._held:
            self._held.close()

    def _take(self) -> bool:
        self.close()
        if connection.vendor == "sqlite":
            self._held = file = open(f"{connection.settings_dict['NAME']}.lock", "a")  # noqa: PTH123, SIM115
            return locks.lock(
                file, (locks.LOCK_SH if self._shared else locks.LOCK_EX) | locks.LOCK_NB
            )
        self._held = held = direct_connection()
        # Or the claim of a machine that lost its power would outlive it by two hours.
        held.execute("SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2")
        attempt = "pg_try_advisory_lock_shared" if self._shared else "pg_try_advisory_lock"
        if held.execute(f"SELECT {attempt}(%s)", [_IN_USE]).fetchone() != (True,):
            return False
        _require_the_same_keys(held)
        return True


def _require_the_same_keys(held: psycopg.Connection[Any]) -> None:
    mine = zlib.crc32((settings.SECRET_KEY + settings.VAPID_PRIVATE_KEY).encode()) >> 1
    held.execute("SELECT pg_advisory_lock_shared(%s::int, %s::int)", [_KEYS, mine])
    others = held.execute(
        "SELECT FROM pg_locks JOIN pg_database ON database = pg_database.oid"
        " WHERE locktype = 'advisory' AND datname = current_database()"
        " AND classid = %s AND objid <> %s",
        [_KEYS, mine],
    )
    if others.rowcount:
        raise CommandError(
            "Another server on this database has other keys: give every process the same"
            " SECRET_KEY and VAPID_PRIVATE_KEY, or the same RENTPARTY_DATA."
        )
