"""Notices that moves cannot be stored, as on a full disk where a heartbeat still fits."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import uuid4

from django.db import DatabaseError, transaction
from django.utils import timezone

from games.models import Event, Pulse

RETRY = timedelta(seconds=3)
TRIAL_EVENTS = 64
# PostgreSQL's classes for insufficient resources and system errors, and "read-only transaction".
_POSTGRESQL_STATES = ("53", "58", "25006")
_SQLITE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)

_failed_at: datetime | None = None
"""It waits here for the next heartbeat, since the transaction that failed can record nothing."""


def note(error: BaseException) -> None:
    """An error counts if the database is to blame, and not if one table or request is."""
    global _failed_at
    cause = error.__cause__
    state, code = getattr(cause, "sqlstate", None) or "", getattr(cause, "sqlite_errorcode", 0)
    # The low byte of SQLite's code is its kind.
    if state.startswith(_POSTGRESQL_STATES) or code & 0xFF in _SQLITE_CODES:
        _failed_at = _failed_at or timezone.now()


@contextmanager
def noting_failed_writes() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        note(error)
        raise


def unrecorded_failure() -> datetime | None:
    return _failed_at


def update(pulse: Pulse, failed_at: datetime | None, now: datetime) -> None:
    """A fault lasts until nothing has failed for a while and a trial write fits."""
    if failed_at:
        pulse.store_failed_since = pulse.store_failed_since or min(failed_at, now)
        pulse.store_failed_at = now
        transaction.on_commit(_forget_failure)
    elif pulse.store_failed_at and now - pulse.store_failed_at > RETRY:
        if _trial_write_fits(now):
            pulse.store_failed_since = pulse.store_failed_at = None
        else:
            pulse.store_failed_at = now


def _forget_failure() -> None:
    global _failed_at
    _failed_at = None


def _trial_write_fits(now: datetime) -> bool:
    """It is many pages' worth, and always rolled back, so its table need not exist."""
    table_id = uuid4()
    events = [
        Event(table_id=table_id, number=number, at=now, facts=secrets.token_hex(750))
        for number in range(TRIAL_EVENTS)
    ]
    try:
        with transaction.atomic():
            Event.objects.bulk_create(events)
            transaction.set_rollback(True)
    except DatabaseError:
        return False
    return True
