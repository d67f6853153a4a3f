"""What the few statements that are written in plain SQL share."""

from collections.abc import Sequence, Sized
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def placeholders(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def execute_for_each(statement: str, rows: Sequence[Model], columns: Sequence[str]) -> int:
    """Runs a statement with each row's values for those columns, and counts the rows it wrote."""
    if not rows:
        return 0
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [rows[0]._meta.get_field(name) for name in columns]
    values = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in rows
    ]
    with connection.cursor() as cursor:
        if len(values) == 1:
            cursor.execute(statement, values[0])  # This spares psycopg setting up a pipeline.
        else:
            cursor.executemany(statement, values)
        return int(cursor.rowcount)
