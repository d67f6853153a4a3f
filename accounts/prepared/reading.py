from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import JSONField, Model, QuerySet
from django.db.models.base import ModelState

from accounts.prepared.slots import fill

M = TypeVar("M", bound=Model)

# Django's own is written in Python, and takes as long as all the rest of reading a row.
_TIME_LOADER = psycopg.adapters.get_loader(
    psycopg.adapters.types["timestamptz"].oid, psycopg.pq.Format.TEXT
)


class Select(Generic[M]):
    """`Select(lambda: Seat.objects.filter(number=Slot(0, IntegerField())))(3)` lists the seats."""

    def __init__(self, build: Callable[[], QuerySet[M]]) -> None:
        self._compiled = cache(lambda: _compile(build()))

    def __call__(self, *values: Any) -> list[M]:
        (text, parameters), converters, read = self._compiled()
        database = connections[DEFAULT_DB_ALIAS]
        with database.cursor() as cursor:
            if database.vendor == "postgresql":
                cursor.adapters.register_loader("timestamptz", _TIME_LOADER)
            cursor.execute(text, fill(parameters, values, database))
            rows = list(map(list, cursor.fetchall()))
        for place, (steps, column) in converters:
            for convert in steps:
                for row in rows:
                    row[place] = convert(row[place], column, database)
        return list(map(read, rows))


def _compile(rows: QuerySet[Any]) -> tuple[Any, Any, Any]:
    compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    statement = compiler.as_sql()
    columns = [column for column, _sql, _alias in compiler.select]
    converters = [
        (place, ([_from_json] if type(column.output_field) is JSONField else steps, column))
        for place, (steps, column) in compiler.get_converters(columns).items()
    ]
    return statement, converters, _reader(compiler.klass_info, columns)


def _from_json(text: str | None, column: Any, database: Any) -> Any:
    return text and msgspec.json.decode(text)


def _reader(about: dict[str, Any], columns: list[Any]) -> Callable[[Sequence[Any]], Any]:
    """Makes a model and its `select_related` ones as unpickling does, without their `__init__`."""
    model, places = about["model"], about["select_fields"]
    names = [columns[place].target.attname for place in places]
    first, key = places[0], places[names.index(model._meta.pk.attname)]
    related = [
        (_reader(other, columns), other["local_setter"], other["remote_setter"])
        for other in about.get("related_klass_infos", ())
    ]

    def read(row: Sequence[Any]) -> Any:
        if row[key] is None:
            return None
        found, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        found.__dict__ = dict(zip(names, row[first:], strict=False), _state=state)
        for read_other, link, link_back in related:
            link(found, other := read_other(row))
            if other is not None:
                link_back(other, found)
        return found

    return read
