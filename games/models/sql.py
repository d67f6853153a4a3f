"""The statements that every move runs, as plain SQL that both databases accept.

Building a queryset costs several times what running one of these does. Whatever does not run on
every move uses the ORM.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection
from django.utils import timezone

from accounts.models import Person
from accounts.sql import execute_for_each, placeholders
from games.models.event import Event
from games.models.seat import Seat, tell_apart
from games.models.table import Table

PERSON_COLUMNS = (
    *("name", "time_zone", "language"),
    *("quiet_from", "quiet_until", "away_until", "sign_in_key"),
)
"""What a table needs of its players, in the model's order. Their other fields are deferred."""
EVENT_COLUMNS = ("table_id", "number", "at", "seat", "how", "facts", "format", "key")
PROGRESS_COLUMNS = (
    *("version", "snapshot", "headlines", "status", "awaited"),
    *("changed_at", "wake_at", "cpu_at"),
)
"""What an ordinary move changes in its table's row."""


def lock_rows(
    table_ids: Collection[UUID], *, skip_locked: bool, due_by: datetime | None
) -> list[tuple[Table, int]]:
    """Each table, with the id of the latest outage."""
    query = f"""
        SELECT *, (SELECT max(id) FROM games_outage) AS latest_outage
        FROM games_table WHERE id IN ({placeholders(table_ids)})
    """
    values = _id_parameters(table_ids)
    if due_by:
        query += " AND wake_at <= %s"
        values.append(due_by)
    if connection.features.has_select_for_update:  # On SQLite the transaction is the lock.
        query += " FOR NO KEY UPDATE SKIP LOCKED" if skip_locked else " FOR NO KEY UPDATE"
    tables = Table.objects.raw(query, values)
    return [(table, vars(table).pop("latest_outage") or 0) for table in tables]


def limit_lock_waits(milliseconds: int) -> None:
    """For the rest of this transaction, which on SQLite has the only lock there is."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [str(milliseconds)])


def seats_at(table: Table) -> list[Seat]:
    return seats_by_table([table])[table.pk]


def seats_by_table(tables: Sequence[Table]) -> dict[UUID, list[Seat]]:
    """Each table's seats with their people, indexed by number."""
    by_id = {table.pk: table for table in tables}
    query = f"""
        SELECT seat.*, {", ".join(f"person.{name} AS person_{name}" for name in PERSON_COLUMNS)}
        FROM games_seat seat LEFT JOIN accounts_person person ON person.id = seat.person_id
        WHERE seat.table_id IN ({placeholders(by_id)}) ORDER BY seat.number
    """
    seats: dict[UUID, list[Seat]] = {table_id: [] for table_id in by_id}
    for seat in Seat.objects.raw(query, _id_parameters(by_id)) if tables else ():
        seat.table = by_id[seat.table_id]
        values = [vars(seat).pop(f"person_{name}") for name in PERSON_COLUMNS]
        if seat.person_id:
            names = ("id", *PERSON_COLUMNS)
            seat.person = Person.from_db(DEFAULT_DB_ALIAS, names, [seat.person_id, *values])
            if (until := seat.person.away_until) and timezone.is_naive(until):
                # SQLite stores no zone, and Django adds it only to the queried model's own fields.
                seat.person.away_until = timezone.make_aware(until, connection.timezone)
        seats[seat.table_id].append(seat)
    for at_one_table in seats.values():
        tell_apart(at_one_table)
    return seats


def insert_events(events: Sequence[Event]) -> int:
    """Counts those inserted. One is left out if an event has its key already."""
    statement = f"""
        INSERT INTO games_event ({", ".join(EVENT_COLUMNS)}) VALUES ({placeholders(EVENT_COLUMNS)})
        ON CONFLICT (key) WHERE key > '' DO NOTHING
    """
    return execute_for_each(statement, events, EVENT_COLUMNS)


def update_progress(tables: Sequence[Table]) -> None:
    changes = ", ".join(f"{name} = %s" for name in PROGRESS_COLUMNS)
    statement = f"UPDATE games_table SET {changes} WHERE id = %s"
    execute_for_each(statement, tables, (*PROGRESS_COLUMNS, "id"))


def _id_parameters(table_ids: Collection[UUID]) -> list[object]:
    return [Table._meta.pk.get_db_prep_value(table_id, connection) for table_id in table_ids]
