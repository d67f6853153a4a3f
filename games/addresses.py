"""Paths within a table, for those that every move needs."""

from functools import cache
from uuid import UUID

from django.urls import reverse


def table_path(name: str, table_id: UUID, *slugs: str) -> str:
    """As `reverse`, which takes as long as the rules of a move do. The slugs need no quoting."""
    return _shape(name, 1 + len(slugs)).format(table_id, *slugs)


@cache
def _shape(name: str, count: int) -> str:
    stand_in = str(UUID(int=0))
    return reverse(name, args=[stand_in] * count).replace(stand_in, "{}")
