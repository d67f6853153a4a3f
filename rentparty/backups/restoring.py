"""Nothing in an archive is trusted: it names no path, no SQL and no code, only values."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model
from tqdm import tqdm

from rentparty.backups import shape
from rentparty.settings.folder import KEYS, drafted

LONGEST_LINE = 4 * 1024 * 1024
# Real backups pack about 10 to 1.
MOST_PACKING, ALWAYS_FITS = 200, 16 * 1024 * 1024
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError),
    *(msgspec.MsgspecError, ValidationError, ValueError, TypeError, OverflowError, AttributeError),
    *(DataError, IntegrityError),
)


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, shape.Manifest]]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if size > max(ALWAYS_FITS, MOST_PACKING * path.stat().st_size):
                raise ValueError("it unpacks to far more than a real one does")
            # The other methods unpack a whole block at once, however large.
            if any(member.compress_type not in (0, zipfile.ZIP_DEFLATED) for member in members):
                raise ValueError("it is packed in another way")
            yield archive, _manifest(archive)
    except _DAMAGE as error:
        reason = str(error).partition("\n")[0][:200]
        raise CommandError(
            f"{path} is damaged, or no backup ({reason}). Nothing was changed."
        ) from None


def _manifest(archive: zipfile.ZipFile) -> shape.Manifest:
    with archive.open(shape.MANIFEST) as file:
        manifest = msgspec.json.decode(file.read(LONGEST_LINE), type=shape.Manifest)
    if manifest.format > shape.FORMAT or shape.unknown(manifest.migrations):
        raise CommandError(
            "This backup is from a newer release. Upgrade first. Nothing was changed."
        )
    if not all(key.is_sound(manifest.keys[setting]) for setting, key in KEYS.items()):
        raise ValueError("a key is not sound")
    if not manifest.migrations:
        raise ValueError("it holds no tables")
    return manifest


def holds_games_or_people() -> bool:
    present = set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in present & {"accounts_person", "games_table"}:
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def restore(archive: zipfile.ZipFile, manifest: shape.Manifest) -> None:
    """In one transaction, schema and all, so that any failure leaves what was there."""
    with ExitStack() as stack:
        drafts = {name: stack.enter_context(drafted(manifest.keys[name])) for name in KEYS}
        # SQLite changes a schema only with its checks off, which must come before the transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_everything()
            _migrate_to(manifest.migrations)
            _defer_constraints()
            _load(archive, manifest)
            _check_constraints()
            call_command("migrate", verbosity=0, interactive=False)
        for name, draft in drafts.items():
            draft.replace(settings.DATA_DIR / KEYS[name].file)


def _defer_constraints() -> None:
    """Tables load in any order, and on PostgreSQL a migration may have made checks immediate."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")


def _check_constraints() -> None:
    """PostgreSQL alters no table with checks pending, so later migrations must defer none."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    else:
        connection.check_constraints()


def _drop_everything() -> None:
    applied = shape.applied_migrations()
    if newer := shape.unknown(applied):
        raise CommandError(f"This database is from a newer release ({newer[0]}). Use an empty one.")
    ours = {
        MigrationRecorder.Migration._meta.db_table,
        *(shape.models_at(applied) if applied else ()),
    }
    with connection.schema_editor() as editor:
        for table in ours.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _migrate_to(migrations: list[shape.Migration]) -> None:
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, back) for step, back in whole_plan if (step.app_label, step.name) in migrations]
    executor.migrate(None, plan)


def _load(archive: zipfile.ZipFile, manifest: shape.Manifest) -> None:
    models = shape.models_at(manifest.migrations)
    if models.keys() != manifest.tables.keys():
        raise ValueError("its tables are not those of its release")
    total = sum(rows.count for rows in manifest.tables.values())
    quote = connection.ops.quote_name
    with connection.cursor() as cursor, tqdm(total=total, disable=None, leave=False) as progress:
        for table, model in models.items():
            stated = manifest.tables[table]
            rows = _rows(archive, table, model, stated)
            cursor.execute(f"DELETE FROM {quote(table)}")  # what a migration put there
            columns = ", ".join(map(quote, stated.columns))
            blanks = ", ".join(["%s"] * len(stated.columns))
            while batch := list(islice(rows, shape.BATCH)):
                # Not through the model, which would stamp `auto_now` fields afresh.
                cursor.executemany(
                    f"INSERT INTO {quote(table)} ({columns}) VALUES ({blanks})", batch
                )
                progress.update(len(batch))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _rows(
    archive: zipfile.ZipFile, table: str, model: type[Model], stated: shape.Rows
) -> Iterator[list[Any]]:
    by_column = shape.fields_of(model)
    if sorted(stated.columns) != sorted(by_column):
        raise ValueError(f"the columns of {table} are not those of its release")
    fields = [by_column[column] for column in stated.columns]
    count = 0
    with archive.open(shape.member(table)) as lines:
        while line := lines.readline(LONGEST_LINE):
            values = msgspec.json.decode(line, type=list[Any])
            yield [_stored(field, value) for field, value in zip(fields, values, strict=True)]
            count += 1
    if count != stated.count:
        raise ValueError(f"{table} has {count} of its {stated.count} rows")


def _stored(field: "Field[Any, Any]", value: Any) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)
