"""On PostgreSQL, any writes make one statement, which takes each one's rows as JSON."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Model, QuerySet, sql

from accounts.prepared.slots import as_json, fill


class Write(NamedTuple):
    text: str
    runs: Sequence[Sequence[Any]]
    """The parameters for each time that it is run: once on PostgreSQL."""


def write(*writes: Write | None) -> None:
    """In the caller's transaction. They must not depend on each other, nor touch the same row."""
    if not (wanted := [one for one in writes if one]):
        return
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            parameters = [value for one in wanted for value in one.runs[0]]
            cursor.execute(_as_one(*(one.text for one in wanted)), parameters)
        else:
            for one in wanted:
                cursor.executemany(one.text, one.runs)


def creating(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> Write | None:
    """As `bulk_create`, without reading the new keys back. Each row names the same fields."""
    if not rows:
        return None
    defaults = _left_out(model, tuple(rows[0]))
    rows = [{**row, **{one.attname: one.get_default() for one in defaults}} for row in rows]
    return _for_rows(_inserting, model, rows)


def saving(rows: Sequence[Model], names: Sequence[str]) -> Write | None:
    """As `row.save(update_fields=names)` for each, with no signals."""
    if not rows:
        return None
    model = type(rows[0])
    names = [*names, model._meta.pk.attname]
    return _for_rows(
        _updating, model, [{name: getattr(row, name) for name in names} for row in rows]
    )


class Update:
    """A queryset's `update`, with slots in its filters."""

    def __init__(self, build: Callable[[], QuerySet[Any]], **changes: Any) -> None:
        self._compiled = cache(lambda: self._compile(build(), changes))

    def __call__(self, *values: Any) -> Write:
        text, parameters = self._compiled()
        return Write(text, [fill(parameters, values, connections[DEFAULT_DB_ALIAS])])

    @staticmethod
    def _compile(rows: QuerySet[Any], changes: Mapping[str, Any]) -> Any:
        query: Any = rows.query.chain(sql.UpdateQuery)
        query.add_update_values(changes)
        return query.get_compiler(DEFAULT_DB_ALIAS).as_sql()


def _for_rows(compose: Callable[..., str], model: Any, rows: Sequence[Mapping[str, Any]]) -> Write:
    database, names = connections[DEFAULT_DB_ALIAS], tuple(rows[0])
    if database.vendor == "postgresql":
        records = as_json([_in_utc(model, row) for row in rows])
        return Write(compose(model, names, from_json=True), [[records]])
    fields = [model._meta.get_field(name) for name in names]
    runs = [[one.get_db_prep_save(row[one.attname], database) for one in fields] for row in rows]
    return Write(compose(model, names, from_json=False), runs)


def _in_utc(model: Any, row: Mapping[str, Any]) -> Mapping[str, Any]:
    """PostgreSQL refuses an offset of 16 hours or more."""
    zoned = [name for name in _times(model) if (at := row.get(name)) and at.tzinfo is not UTC]
    return {**row, **{name: row[name].astimezone(UTC) for name in zoned}} if zoned else row


@cache
def _times(model: Any) -> list[str]:
    return [one.attname for one in model._meta.concrete_fields if isinstance(one, DateTimeField)]


@cache
def _left_out(model: Any, names: tuple[str, ...]) -> list[Any]:
    fields = model._meta.concrete_fields
    return [field for field in fields if field.attname not in names and not field.primary_key]


@cache
def _inserting(model: Any, names: tuple[str, ...], *, from_json: bool) -> str:
    table, columns = f'"{model._meta.db_table}"', ", ".join(f'"{name}"' for name in names)
    if from_json:
        return f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {_records(table)}"
    return f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(names))})"


@lru_cache(maxsize=256)
def _updating(model: Any, names: tuple[str, ...], *, from_json: bool) -> str:
    """The last of the names is the key."""
    table = f'"{model._meta.db_table}"'
    *changes, key = (f'"{name}" = ' + (f'given."{name}"' if from_json else "%s") for name in names)
    source = f" FROM {_records(table)}" if from_json else ""
    return f"UPDATE {table} SET {', '.join(changes)}{source} WHERE {table}.{key}"


def _records(table: str) -> str:
    # This limit is none, but it makes the planner expect 10 rows, not 100, and so use an index.
    rows = f"json_populate_recordset(NULL::{table}, %s::json)"
    return f"(SELECT * FROM {rows} LIMIT (SELECT NULL::int)) AS given"


@lru_cache(maxsize=256)
def _as_one(*texts: str) -> str:
    steps = [f"step_{place} AS ({text})" for place, text in enumerate(texts[:-1])]
    return f"WITH {', '.join(steps)} {texts[-1]}" if steps else texts[-1]
