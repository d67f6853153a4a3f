"""What stands in a prepared query for the values that are given when it is run."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, F, Field, Lookup


class Slot(Expression):
    """The value at `place` among those given."""

    def __init__(self, place: int, field: "Field[Any, Any]") -> None:
        super().__init__(output_field=field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def fill(self, value: Any, database: BaseDatabaseWrapper) -> Any:
        return self.output_field.get_db_prep_save(value, database)


class _ListSlot(Slot):
    def fill(self, value: Any, database: BaseDatabaseWrapper) -> str:
        return as_json([Slot.fill(self, one, database) for one in value])


class Among(Lookup[Any]):
    """`filter(Among("pk", 0))` is `filter(pk__in=...)`, for the list of keys or ids at `place`."""

    prepare_rhs = False

    def __init__(self, name: str, place: int) -> None:
        super().__init__(F(name), place)

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, _none = compiler.compile(self.lhs)
        field = self.lhs.output_field
        if connection.vendor == "postgresql":
            values = f"SELECT json_array_elements_text(%s::json)::{field.cast_db_type(connection)}"
            return f"{column} = ANY(ARRAY({values}))", [_ListSlot(self.rhs, field)]
        return f"{column} IN (SELECT value FROM json_each(%s))", [_ListSlot(self.rhs, field)]


def fill(
    parameters: Sequence[Any], values: Sequence[Any], database: BaseDatabaseWrapper
) -> list[Any]:
    return [
        one.fill(values[one.place], database) if isinstance(one, Slot) else one
        for one in parameters
    ]


def as_json(value: object) -> str:
    """Lazy and safe strings become plain ones, as a text field would make them."""
    return msgspec.json.encode(value, enc_hook=lambda text: str.__str__(str(text))).decode()
