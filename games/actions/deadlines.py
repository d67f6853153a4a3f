"""The sweep: finds the tables whose time has come, with nobody online."""

import logging
import random
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import OperationalError
from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.actions import fair_clocks, timings, uptime, visits
from games.actions.locking import lock_table
from games.errors import NotFound
from games.models import Table
from games.models.sql import seats_at
from games.table.terms import Mode

logger = logging.getLogger(__name__)

# Short, so that the next sweep beats the pulse and serves live rooms even in a flood.
SWEEP_SECONDS = 0.8
BATCH = 200
RETRY = timedelta(seconds=30)


def sweep() -> bool:
    """Says whether more may be due."""
    uptime.beat("sweep_at")
    until = uptime.expiring_until(timezone.now())
    if until is None:
        return False
    stop, woken = time.monotonic() + SWEEP_SECONDS, 0
    for table_id in _due(until):
        wake(table_id)
        woken += 1
        if time.monotonic() > stop:
            return True
    return woken >= BATCH


def wake(table_id: UUID) -> None:
    """Taking the lock does whatever is due. One broken table must not stop the others."""
    try:
        with lock_table(table_id, if_due=True) as locked:
            due_at = locked.table.wake_at or locked.now
        if not locked.was_owed_time:
            timings.LATENESS.observe(max(0, (locked.now - due_at).total_seconds()))
    except NotFound:
        pass  # Someone else has caught it up, or is doing so.
    except OperationalError:
        logger.exception("Table %s waits for the next sweep.", table_id)  # It is not to blame.
    except Exception:
        logger.exception("Table %s could not be woken.", table_id)
        Table.objects.filter(pk=table_id, wake_at__isnull=False).update(
            failures=F("failures") + 1,
            # Just before its deadline, so that the clock which could not fire is given back too.
            failing_since=Coalesce("failing_since", F("wake_at") - timedelta(seconds=1)),
            wake_at=timezone.now() + RETRY,
        )


def give_time_owed(topics: Collection[str]) -> bool:
    """Before a nudge states a deadline, its table gets back any time that it is owed."""
    if uptime.is_down(timezone.now()):
        return False
    for topic in topics:
        try:
            with suppress(ValidationError):  # Not every topic need be a table.
                for table in visits.all_caught_up(list(Table.objects.filter(pk=topic))):
                    _wait_for_failed_nudges(table)
        except Exception:
            logger.exception("Table %s could not be given its time back.", topic)
    return True


def _wait_for_failed_nudges(table: Table) -> None:
    """It is asked before each try, so the nudge that gets out leaves at least half of the time."""
    if table.is_running and fair_clocks.untold_seats(table, seats_at(table), table.load_engine()):
        with lock_table(table.pk) as locked:
            fair_clocks.wait_for_failed_nudges(locked.table, locked.seats, locked.engine)


def _due(until: datetime) -> Iterator[UUID]:
    for mode in sorted(Mode, key=lambda mode: mode is Mode.DAYS):
        due = Table.objects.filter(mode=mode, wake_at__lte=until).order_by("wake_at")
        oldest = list(due.values_list("pk", flat=True)[:BATCH])
        random.shuffle(oldest)  # So that sweeps that run together seldom want the same table.
        yield from oldest
