from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Any

import msgspec
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

FORMAT = 1
MANIFEST = "manifest.json"
BATCH = 500

Migration = tuple[str, str]


class Rows(msgspec.Struct):
    columns: list[str]
    count: int


class Manifest(msgspec.Struct):
    format: int
    made_at: Annotated[datetime, msgspec.Meta(tz=True)]
    migrations: list[Migration]
    keys: dict[str, str]
    tables: dict[str, Rows]


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """By table, as these migrations leave them."""
    state = MigrationLoader(None).project_state(list(migrations))
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def fields_of(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """By column."""
    fields = model._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def applied_migrations() -> set[Migration]:
    """Those that this release does not know stay in, for the caller to refuse."""
    loader = MigrationLoader(connection)
    replaced = {old for squashed in loader.replacements.values() for old in squashed.replaces}
    return set(loader.applied_migrations) - (replaced - set(loader.graph.nodes))


def unknown(migrations: Collection[Migration]) -> list[str]:
    known = MigrationLoader(None).graph.nodes
    return sorted(".".join(migration) for migration in migrations if migration not in known)
