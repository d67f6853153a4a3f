"""The statements that every move runs, as plain SQL that both databases accept.

Building a queryset costs several times what running one of these does. Whatever does not run on
every move uses the ORM.
"""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection

from accounts.models import Person
from accounts.sql import parameters
from games.models.event import Event
from games.models.seat import Seat
from games.models.table import Table

PERSON_COLUMNS = ("name", "time_zone", "quiet_from", "quiet_until", "sign_in_key")
"""What a table needs of its players, in the model's order. Their other fields are deferred."""
EVENT_COLUMNS = ("table_id", "number", "at", "seat", "how", "facts", "format", "key")
PROGRESS_COLUMNS = ("version", "snapshot", "status", "awaited", "changed_at", "wake_at", "cpu_at")
"""What an ordinary move changes in its table's row."""

_SELECT_TABLE = """
    SELECT *, EXISTS (SELECT 1 FROM games_outage WHERE "end" > credited_until) AS missed_an_outage
    FROM games_table WHERE id = %s
"""
_SELECT_SEATS = f"""
    SELECT seat.*, {", ".join(f"person.{name} AS person_{name}" for name in PERSON_COLUMNS)}
    FROM games_seat seat LEFT JOIN accounts_person person ON person.id = seat.person_id
    WHERE seat.table_id = %s ORDER BY seat.number
"""
_INSERT_EVENT = f"""
    INSERT INTO games_event ({", ".join(EVENT_COLUMNS)})
    VALUES ({", ".join(["%s"] * len(EVENT_COLUMNS))})
    ON CONFLICT (key) WHERE key > '' DO NOTHING
"""
_UPDATE_PROGRESS = f"""
    UPDATE games_table SET {", ".join(f"{name} = %s" for name in PROGRESS_COLUMNS)} WHERE id = %s
"""


class LockedRow(NamedTuple):
    table: Table
    missed_an_outage: bool


def lock_row(table_id: UUID, *, due_by: datetime | None = None) -> LockedRow | None:
    """With `due_by`, it passes over a table that is not due by then, or is locked already."""
    query, values = _SELECT_TABLE, [_id_parameter(table_id)]
    if due_by:
        query += " AND wake_at <= %s"
        values.append(due_by)
    if connection.features.has_select_for_update:  # On SQLite the transaction is the lock.
        query += " FOR NO KEY UPDATE SKIP LOCKED" if due_by else " FOR NO KEY UPDATE"
    for table in Table.objects.raw(query, values):
        return LockedRow(table, bool(vars(table).pop("missed_an_outage")))
    return None


def seats_at(table: Table) -> list[Seat]:
    """The seats with their people, indexed by number."""
    seats = list(Seat.objects.raw(_SELECT_SEATS, [_id_parameter(table.pk)]))
    for seat in seats:
        seat.table = table
        values = [vars(seat).pop(f"person_{name}") for name in PERSON_COLUMNS]
        if seat.person_id:
            names = ("id", *PERSON_COLUMNS)
            seat.person = Person.from_db(DEFAULT_DB_ALIAS, names, [seat.person_id, *values])
    return seats


def insert_event(event: Event) -> bool:
    """Says no if an event has that key already."""
    with connection.cursor() as cursor:
        cursor.execute(_INSERT_EVENT, parameters(event, EVENT_COLUMNS))
        return bool(cursor.rowcount)


def update_progress(table: Table) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_UPDATE_PROGRESS, parameters(table, (*PROGRESS_COLUMNS, "id")))


def _id_parameter(table_id: UUID) -> object:
    return Table._meta.pk.get_db_prep_value(table_id, connection)
