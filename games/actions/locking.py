"""The one path that every change to a table takes: lock, catch up, act, write, broadcast."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.errors import UserError
from games.actions import broadcast, clock_steps, storage_faults
from games.actions.locked_table import LockedTable, Writes
from games.errors import NotFound, Repeated, as_user_error
from games.models import sql
from games.rulesets.base import RuleViolation
from notifications import outbox, repeats

BATCH_LOCK_WAIT_MS = 50
CHANGED_AT_ONCE = 50


@contextmanager
def lock_tables(
    table_ids: Collection[UUID], *, skip_locked: bool, due_by: datetime | None = None
) -> Iterator[list[LockedTable]]:
    """One transaction in which to change a batch of tables. An error undoes it for all of them."""
    while True:
        check_for_step = clock_steps.watch()
        with storage_faults.noting_failed_writes(), transaction.atomic():
            if skip_locked and len(table_ids) > 1:
                # A row that one table needs, such as a winner's, must not keep the others locked.
                sql.limit_lock_waits(BATCH_LOCK_WAIT_MS)
            rows = sql.lock_rows(table_ids, skip_locked=skip_locked, due_by=due_by)
            seats = sql.seats_by_table([table for table, _latest_outage in rows])
            batch = [LockedTable(table, seats[table.pk]) for table, _latest_outage in rows]
            now = timezone.now()
            if check_for_step():
                continue
            for locked, (_table, latest_outage) in zip(batch, rows, strict=True):
                locked.catch_up(latest_outage)
            yield batch
            _write([locked.pending_writes() for locked in batch], now)
            return


@contextmanager
def lock_table(table_id: UUID, *, if_due: bool = False) -> Iterator[LockedTable]:
    """A batch of one. With `if_due`, a table that is not due, or is locked already, is NotFound.

    It is caught up even if the action is refused, so a late move finds its turn played.
    """
    batch: list[LockedTable] = []
    due_by = timezone.now() if if_due else None
    try:
        with lock_tables([table_id], skip_locked=if_due, due_by=due_by) as batch:
            if not batch:
                raise NotFound
            try:
                yield batch[0]
            except RuleViolation as violation:
                raise as_user_error(violation, batch[0].name_of) from violation
    except UserError:
        if batch and batch[0].had_catching_up:
            with lock_table(table_id):
                pass
        raise


def change_each(table_ids: Sequence[UUID], change: Callable[[LockedTable], None]) -> None:
    """In batches, for a transaction that has locked all of these rows already."""
    for start in range(0, len(table_ids), CHANGED_AT_ONCE):
        with lock_tables(table_ids[start : start + CHANGED_AT_ONCE], skip_locked=False) as batch:
            for locked in batch:
                change(locked)


def _write(batch: Sequence[Writes], now: datetime) -> None:
    events = [event for writes in batch for event in writes.events]
    if sql.insert_events(events) < len(events):
        raise Repeated
    outbox.post(
        [nudge for writes in batch for nudge in writes.outbox.nudges],
        withdrawing=[key for writes in batch for key in writes.outbox.withdrawn],
        now=now,
    )
    for repeat in (repeat for writes in batch for repeat in writes.outbox.repeated):
        repeats.request(repeat)
    sql.update_progress([writes.table for writes in batch if writes.changed_columns])
    versions = {}
    for table, changed, _events, _outbox in batch:
        if others := changed.difference(sql.PROGRESS_COLUMNS):
            table.save(update_fields=others)
        # Orders can move the wake-up time alone, and no page may notice that.
        if changed - {"wake_at"}:
            versions[table.pk] = table.version if "version" in changed else None
    broadcast.tables_changed(versions)
