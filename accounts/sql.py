"""What the few statements that are written in plain SQL share."""

from collections.abc import Sequence, Sized
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def placeholders(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def values_clause(rows: Sized, columns: Sequence[str]) -> str:
    """The part of an INSERT that follows the table's name."""
    return f"({', '.join(columns)}) VALUES {', '.join([f'({placeholders(columns)})'] * len(rows))}"


def parameters(rows: Sequence[Model], columns: Sequence[str]) -> list[Any]:
    """Each row's values for those columns, one row after another, as the database stores them."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [rows[0]._meta.get_field(name) for name in columns]
    return [
        field.get_db_prep_save(getattr(row, field.attname), connection)
        for row in rows
        for field in fields
    ]
