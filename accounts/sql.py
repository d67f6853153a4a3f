from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def parameters(row: Model, columns: Sequence[str]) -> list[Any]:
    """A row's values as the database stores them, for a statement in plain SQL."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [row._meta.get_field(name) for name in columns]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
