"""Queries that the ORM compiles once, for the few that run on every move.

Building and compiling a query costs several times what running it does. These are still written as
querysets and go through each field's own conversions; only the SQL is remembered.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Field, Model, QuerySet, sql
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)

BATCH = 40  # Rows in one INSERT. SQLite builds before 3.32 take 999 values at most.


class Slot(Expression):
    """Stands in a query for the value at `place` among those given when it is run."""

    def __init__(self, place: int, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Statement:
    def __init__(self, text: str, parameters: Sequence[Any]) -> None:
        self.text, self.parameters = text, parameters

    def run(self, database: BaseDatabaseWrapper, values: Sequence[Any]) -> Sequence[Any]:
        parameters = [
            one.output_field.get_db_prep_save(values[one.place], database)
            if type(one) is Slot
            else one
            for one in self.parameters
        ]
        with database.cursor() as cursor:
            cursor.execute(self.text, parameters)
            return cursor.fetchall() if self.text.startswith("SELECT") else ()


class Select(Generic[M]):
    """`Select(lambda: Seat.objects.filter(number=Slot(0, IntegerField())))(3)` lists the seats."""

    def __init__(self, build: Callable[[], QuerySet[M]]) -> None:
        self._compiled = cache(lambda: self._compile(build()))

    def __call__(self, *values: Any) -> list[M]:
        statement, converters, read = self._compiled()
        database = connections[DEFAULT_DB_ALIAS]
        found = []
        for row in map(list, statement.run(database, values)):
            for place, (steps, column) in converters:
                for convert in steps:
                    row[place] = convert(row[place], column, database)
            found.append(read(row))
        return found

    @staticmethod
    def _compile(rows: QuerySet[M]) -> tuple[Statement, Any, Callable[[list[Any]], M]]:
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        statement = Statement(*compiler.as_sql())
        columns = [column for column, _sql, _alias in compiler.select]
        names = [columns[place].target.attname for place in compiler.klass_info["select_fields"]]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

        def read(row: list[Any]) -> M:
            found = rows.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
            for populator in related:
                populator.populate(row, found)
            return found

        return statement, list(compiler.get_converters(columns).items()), read


def update(rows: QuerySet[Any], **changes: Any) -> Statement:
    query: Any = rows.query.chain(sql.UpdateQuery)
    query.add_update_values(changes)
    return Statement(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql())


def run(statement: Statement, *values: Any) -> None:
    statement.run(connections[DEFAULT_DB_ALIAS], values)


def save(row: Model, names: Sequence[str]) -> None:
    """As `row.save(update_fields=names)`, with no signals."""
    run(_saving(type(row), tuple(names)), row.pk, *(getattr(row, name) for name in names))


def create(rows: Sequence[Model]) -> None:
    """As `bulk_create`, without reading the new keys back."""
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        statement, names = _creating(type(batch[0]), len(batch))
        run(statement, *(getattr(row, name) for row in batch for name in names))


@lru_cache(maxsize=256)
def _saving(model: Any, names: tuple[str, ...]) -> Statement:
    changes = {
        name: Slot(place, model._meta.get_field(name)) for place, name in enumerate(names, 1)
    }
    return update(model._base_manager.filter(pk=Slot(0, model._meta.pk)), **changes)


@cache
def _creating(model: Any, count: int) -> tuple[Statement, list[str]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    rows = [
        model(**{one.attname: Slot(row * len(fields) + at, one) for at, one in enumerate(fields)})
        for row in range(count)
    ]
    query = sql.InsertQuery(model)
    query.insert_values(fields, rows)
    compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
    [inserting] = compiler.as_sql()
    return Statement(*inserting), [field.attname for field in fields]
