"""Opening a table, as opposed to moving at it."""

from dataclasses import replace

from django.utils import timezone

from games.actions import uptime
from games.actions.access import TableAccess
from games.actions.locking import lock_table
from games.models import Seat, Table
from games.table import play
from games.table.terms import timetable
from notifications import outbox


def visit(access: TableAccess) -> TableAccess:
    """Someone has opened the table, or come back to it. Gives it as it is afterwards."""
    table, seat = access.table, access.seat
    if seat and seat.person_id:
        outbox.note_looking(seat.person_id, str(table.pk))
        outbox.note_opened(seat.person_id, str(table.pk))
    if (
        seat
        and table.is_running
        and play.awaits_visit(table.load_engine(access.seats), seat.number)
    ):
        with lock_table(table.pk) as locked:
            play.visit(locked.engine, seat.number)
        access = TableAccess(locked.table, locked.seats, locked.seats[seat.number])
    else:
        access = caught_up(access)
    if seat:
        _move_bookmark(access.table, access.seats[seat.number])
    return access


def caught_up(access: TableAccess) -> TableAccess:
    return replace(access, table=all_caught_up([access.table])[0])


def all_caught_up(tables: list[Table]) -> list[Table]:
    """The tables with any downtime given back, so that the deadlines shown are true."""
    timed = [table for table in tables if table.wake_at and not table.failing_since]
    latest, fresh = uptime.latest_outage() if timed else 0, {}
    for table in timed:
        if latest > table.last_outage:
            with lock_table(table.pk) as locked:
                fresh[table.pk] = locked.table
    return [fresh.get(table.pk, table) for table in tables]


def _move_bookmark(table: Table, seat: Seat) -> None:
    """A reload is the same visit, so it keeps the place that "Since you left" starts from."""
    now = timezone.now()
    if seat.seen_at is None or now - seat.seen_at > timetable(table.terms).orders.visit:
        seat.left_version = seat.seen_version
    seat.seen_at, seat.seen_version = now, table.version
    seat.save(update_fields=["seen_at", "seen_version", "left_version"])
