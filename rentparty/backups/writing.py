import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.models import Model
from django.utils import timezone

from rentparty.backups import shape
from rentparty.settings.folder import KEYS

# Not `atomic`, which on SQLite would take the lock that every move needs.
_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def default_name(prefix: str) -> str:
    return f"{prefix}-{timezone.now():%Y%m%d-%H%M%S}.zip"


def write(path: Path) -> shape.Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise CommandError(f"{path} already exists. Choose another name.")
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            manifest = _fill(file)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).rename(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return manifest


def _fill(file: IO[bytes]) -> shape.Manifest:
    with _one_moment(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        made_at, migrations = timezone.now(), shape.applied_migrations()
        if not migrations:
            raise CommandError(
                "There is nothing to back up. Check RENTPARTY_DATA and DATABASE_URL."
            )
        if newer := shape.unknown(migrations):
            raise CommandError(f"This database is from a newer release ({newer[0]}). Use that one.")
        tables = {}
        for table, model in shape.models_at(migrations).items():
            with archive.open(shape.member(table), "w", force_zip64=True) as lines:
                tables[table] = _copy(model, lines)
        keys = {setting: getattr(settings, setting) for setting in KEYS}
        manifest = shape.Manifest(shape.FORMAT, made_at, sorted(migrations), keys, tables)
        archive.writestr(shape.MANIFEST, msgspec.json.encode(manifest))
    return manifest


@contextmanager
def _one_moment() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _copy(model: type[Model], lines: IO[bytes]) -> shape.Rows:
    fields = shape.fields_of(model)
    rows = model._base_manager.order_by().values_list(*(field.attname for field in fields.values()))
    count = 0
    for row in rows.iterator(shape.BATCH):
        lines.write(msgspec.json.encode(row) + b"\n")
        count += 1
    return shape.Rows(list(fields), count)
