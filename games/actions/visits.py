"""Opening a table, as opposed to moving at it."""

from dataclasses import replace

from games.actions import bookmarks, uptime
from games.actions.access import TableAccess
from games.actions.locking import lock_table
from games.actions.player_states import no_place
from games.models import Table
from games.table import play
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
            if locked.seats[seat.number].held_since != seat.held_since:
                raise no_place(locked.table, locked.seats, seat.person_id)
            play.visit(locked.engine, seat.number)
        access = TableAccess(locked.table, locked.seats, locked.seats[seat.number])
    else:
        access = caught_up(access)
    if seat:
        bookmarks.note_arrival(access.table, access.seats[seat.number])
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
